"""What a tool gives back: the response that hooks see, and the text that Claude reads of it."""

import re
from typing import Any

from msgspec import Struct

from simulator.common import javascript
from simulator.common.javascript import Json
from simulator.trace.entries import Context

MAX_ERROR, MAX_LISTED = 10_000, 1000  # characters
_CUT = re.compile(r"\n\n\.\.\. \[\d+ characters truncated\] \.\.\.\n\n")


class Result(Struct):
    response: Any = None
    text: str | None = None  # where it is not made from the response
    error: str | None = None
    assumed: bool = False  # nobody scripted it
    wrote: list[str] = []
    context: list[Context] = []  # what else the call tells Claude


def blocks_text(content: Any) -> str:
    if not isinstance(content, list):
        return javascript.as_text(content)
    return "\n".join(str(block.get("text", "")) if isinstance(block, dict) else str(block) for block in content)


def of_shell(response: Json) -> str:
    streams = (response["stdout"].lstrip("\n").rstrip(), response["stderr"].strip())
    return "\n".join(filter(None, streams)) or "(Bash completed with no output)"


def of_read(response: Json) -> str:
    if "cells" in response["file"]:
        return javascript.stringify(response["file"]["cells"])
    content, start = str(response["file"].get("content", "")), response["file"].get("startLine")
    numbered = enumerate(content.split("\n"), start if isinstance(start, int) else 1)
    return "\n".join(f"{number}\t{line}" for number, line in numbered) if content else "(The file is empty.)"


def of_change(response: Json) -> str:
    return f"{'Created' if response.get('type') == 'create' else 'Updated'} {response['filePath']}"


def of_search(response: Json) -> str:
    return str(response.get("content") or blocks_text(response["filenames"]) or "No files found")


def capped(text: str) -> str:
    """A description, command or prompt, as Stop's payload lists it."""
    return text if len(text) <= MAX_LISTED else f"{text[:MAX_LISTED]}… [+{len(text) - MAX_LISTED} chars]"


def without_middle(error: str) -> str:
    """A long error keeps its two ends (long-errors-and-descriptions-are-cut). A real session's is cut already."""
    if len(error) <= MAX_ERROR or _CUT.match(error, MAX_ERROR // 2):
        return error
    half = MAX_ERROR // 2
    return f"{error[:half]}\n\n... [{len(error) - MAX_ERROR} characters truncated] ...\n\n{error[-half:]}"
