"""The lines of a transcript. Their shape differs from release to release, so nothing about it is taken on trust."""

import codecs
import json
from collections import Counter
from collections.abc import Callable, Iterator
from datetime import datetime
from pathlib import Path
from typing import Any

from pydantic_core import from_json

from simulator.common import javascript
from simulator.common.errors import InputError, reading_input
from simulator.common.javascript import Json
from simulator.configuration.document import as_list, as_object

ReadProgress = Callable[[int, int], None]  # how much is done, of how much

ORIGIN = "(origin)"  # while a step or call is being imported, its key for the id of the line or call that it is from
MAX_LINE_BYTES = 50_000_000
CUT_OFF, UNREADABLE = "a cut-off last line", "lines that are not a JSON object"
_PROGRESS_EVERY = 500_000  # bytes


def read_lines(file: Path, skipped: Counter[str], progress: ReadProgress | None = None) -> Iterator[Json]:
    """One at a time, so that the file is never in memory."""
    with reading_input(file):
        size, done, reported = file.stat().st_size, 0, 0
        with file.open("rb") as stream:
            if json.detect_encoding(stream.peek(4)[:4]) not in ("utf-8", "utf-8-sig"):
                raise InputError("a transcript is UTF-8, as Claude Code writes it; this is not", file)
            while data := stream.readline(MAX_LINE_BYTES):
                done += len(data)
                if len(data) == MAX_LINE_BYTES:
                    skipped[f"lines of over {MAX_LINE_BYTES // 10**6} MB"] += 1
                    while data and not data.endswith(b"\n"):
                        done += len(data := stream.readline(MAX_LINE_BYTES))
                elif (line := parse_line(data)) is not None:
                    yield line
                elif data.strip():
                    skipped[UNREADABLE if done < size and data.endswith(b"\n") else CUT_OFF] += 1
                if progress and (done - reported >= _PROGRESS_EVERY or done == size):
                    progress(reported := done, max(size, done))


def parse_line(data: bytes) -> Json | None:
    data = data.removeprefix(codecs.BOM_UTF8)
    try:
        value = from_json(data, cache_strings="keys")
    except ValueError:
        try:  # the slower parser puts up with half an emoji, which is what JavaScript leaves when it cuts a text
            value = javascript.parse(data.decode(errors="replace"))
        except ValueError:
            return None
    return value if isinstance(value, dict) else None


def string(value: Any) -> str:
    return value if isinstance(value, str) else ""


def content_of(line: Json) -> Any:
    return as_object(line.get("message")).get("content")


def blocks_of(content: Any, kind: str) -> list[Json]:
    return [block for block in map(as_object, as_list(content)) if block.get("type") == kind]


def text_of(content: Any) -> str:
    if isinstance(content, str):
        return content
    return "\n".join(filter(None, (string(block.get("text")) for block in blocks_of(content, "text"))))


def tagged(text: str, tag: str) -> str:
    """What stands between <tag> and </tag>."""
    return text.partition(f"<{tag}>")[2].partition(f"</{tag}>")[0]


def time_of(line: Json) -> float | None:
    try:
        return datetime.fromisoformat(string(line.get("timestamp"))).timestamp()
    except (ValueError, OverflowError, OSError):
        return None


def inner_line(line: Json) -> Json:
    """The line of a subagent's that a `progress` line carries, in releases of early 2026. Empty for any other."""
    data = as_object(line.get("data"))
    if line.get("type") != "progress" or data.get("type") != "agent_progress":
        return {}
    return as_object(data.get("message"))


class SeenLines:
    """A resumed or compacted session may write earlier lines again."""

    def __init__(self) -> None:
        self._marks: set[int] = set()

    def repeats(self, line: Json) -> bool:
        own, content = string(line.get("uuid")), content_of(line)
        ids = (string(block.get("id")) for block in blocks_of(content, "tool_use"))
        answered = (string(block.get("tool_use_id")) for block in blocks_of(content, "tool_result"))
        known = len(self._marks)
        self._marks.add(hash((own, text_of(content), *ids, *answered)))
        return bool(own) and len(self._marks) == known
