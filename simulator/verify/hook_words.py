"""Picks the hooks' words out of a request to the model. Claude Code's own prose around them is not compared."""

import json
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from typing import Any

from simulator.common.javascript import Json

LABEL = re.compile(r"^\S+ hook [a-z ]+(?=:)", re.MULTILINE)  # such as "Stop hook feedback"
# A short line, such as "denied", and a bare path turn up in Claude Code's prose by chance.
_SHORTEST = 8
_PATH = re.compile(r"\S*/\S*")
_REMINDER = re.compile(r"</?system-reminder>")
_PREAMBLE = re.compile(r"^The text below is the output of a hook.*\n", re.MULTILINE)  # it would hide the label
# Under a hook's label, but Claude Code's own words, which hooksim does not copy.
_PROSE = re.compile(r"<persisted-output>|after your edit|exited with code 2|characters (truncated|left out)")
_COMMAND_OUTPUT = re.compile(r"<local-command-std|^Operation stopped by hook|^DirectoryAdded hook", re.MULTILINE)
_NOT_SPEECH = {
    *("hookEventName", "permissionDecision", "decision", "behavior", "action", "type"),
    *("updatedInput", "updatedPermissions", "watchPaths", "terminalSequence"),
}


def pieces(item: Json) -> Iterator[Json]:
    """A tool's result, and each paragraph of the text around it."""
    parts = [part.strip() for part in _REMINDER.split(_PREAMBLE.sub("", item["text"]))]
    if "is_error" in item:
        yield {"text": parts.pop(0), "is_error": item["is_error"]}
    for part in parts:
        yield from ({"text": paragraph} for paragraph in part.split("\n\n") if paragraph)


def labels(request: Json) -> list[str]:
    return sorted(
        label for item in request["added"] for piece in pieces(item) for label in LABEL.findall(piece["text"])
    )


def spoken_lines(stream: str) -> Iterator[str]:
    """The lines that a hook's stdout or stderr could pass on."""
    said: Any = stream
    with suppress(ValueError, RecursionError):
        said = json.loads(stream) if stream.lstrip().startswith("{") else stream
    for text in _texts(said):
        yield from (line for line in _lines(text) if len(line) >= _SHORTEST and not _PATH.fullmatch(line))


def hook_lines(request: Json, phrases: Iterable[str]) -> list[str]:
    """The lines under a hook's label, and any other of the hooks' phrases that the request holds."""
    labelled: list[str] = []
    elsewhere: list[str] = []
    for item in request["added"]:
        for text in (piece["text"] for piece in pieces(item)):
            if (label := LABEL.search(text)) and not _PROSE.search(text):
                labelled += _lines(text[label.start() :])
        if (
            "is_error" in item
            or LABEL.search(_REMINDER.sub("\n", item["text"]))
            or _COMMAND_OUTPUT.search(item["text"])
        ):
            elsewhere.append(item["text"])
    rest, known = " ".join(" ".join(elsewhere).split()), "\n".join(labelled)
    return labelled + [phrase for phrase in phrases if phrase in rest and phrase not in known]


def _lines(text: str) -> list[str]:
    return [" ".join(line.split()) for line in text.splitlines() if line.strip()]


def _texts(value: Any) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    elif isinstance(value, list):
        for item in value:
            yield from _texts(item)
    elif isinstance(value, dict):
        for key, item in value.items():
            if key not in _NOT_SPEECH or (key == "decision" and isinstance(item, dict)):
                yield from _texts(item)
