"""What a tool gives back: the response that hooks see, and the text that Claude reads of it."""

from typing import Any

from msgspec import Struct

from simulator import javascript
from simulator.javascript import Json
from simulator.trace.entries import Context

# The keys that a replacement must have (updated-tool-output-must-fit-the-tool).
_SHAPES: dict[str, dict[str, type]] = {
    "Bash": {"stdout": str, "stderr": str, "interrupted": bool},
    "Read": {"type": str, "file": dict},
    "Write": {"type": str, "filePath": str, "content": str, "structuredPatch": list},
    "Edit": {"filePath": str, "oldString": str, "newString": str, "structuredPatch": list},
    "Glob": {"filenames": list, "numFiles": int},
    "Grep": {"filenames": list, "numFiles": int},
    "WebFetch": {"result": str, "url": str, "code": int},
    "WebSearch": {"query": str, "results": list},
    "Agent": {"status": str, "agentId": str},
}


class Result(Struct):
    response: Any = None
    text: str | None = None  # where it is not made from the response
    error: str | None = None
    assumed: bool = False  # nobody scripted it
    wrote: list[str] = []
    context: list[Context] = []  # what else the call tells Claude


def fits(tool: str, response: Any) -> bool:
    shape = _SHAPES.get(tool, {})
    return isinstance(response, dict) and all(isinstance(response.get(key), kind) for key, kind in shape.items())


def text_of(tool: str, response: Any) -> str:
    if tool in _SHAPES and fits(tool, response):
        return _built_in_text(tool, response)
    return blocks_text(response)


def blocks_text(content: Any) -> str:
    if not isinstance(content, list):
        return javascript.as_text(content)
    return "\n".join(str(block.get("text", "")) if isinstance(block, dict) else str(block) for block in content)


def _built_in_text(tool: str, response: Json) -> str:
    match tool:
        case "Bash":
            streams = (response["stdout"].lstrip("\n").rstrip(), response["stderr"].strip())
            return "\n".join(filter(None, streams)) or "(Bash completed with no output)"
        case "Read" if "cells" in response["file"]:
            return javascript.stringify(response["file"]["cells"])
        case "Read":
            content, start = str(response["file"].get("content", "")), response["file"].get("startLine")
            numbered = enumerate(content.split("\n"), start if isinstance(start, int) else 1)
            return "\n".join(f"{number}\t{line}" for number, line in numbered) if content else "(The file is empty.)"
        case "Write" | "Edit":
            return f"{'Created' if response.get('type') == 'create' else 'Updated'} {response['filePath']}"
        case "Glob" | "Grep":
            return str(response.get("content") or blocks_text(response["filenames"]) or "No files found")
        case "WebFetch":
            return str(response["result"])
        case "WebSearch":
            return blocks_text(response["results"])
    return blocks_text(response.get("content", "The subagent is working in the background."))
