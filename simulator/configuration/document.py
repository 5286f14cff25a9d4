"""One JSON or Markdown file of Claude Code's, with the place of everything in it."""

import json
import os
import re
import stat
from pathlib import Path
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from simulator.common import javascript
from simulator.common.errors import InputError
from simulator.common.javascript import Json, KeyPath
from simulator.common.wording import listing
from simulator.common.yaml_document import line_of, typed
from simulator.configuration.places import Places
from simulator.trace.hooks import Location, Problem

MAX_BYTES = 16_000_000

_TYPE_NAMES = {bool: "true or false", str: "a string", int: "a whole number", list: "a list", dict: "an object"}
_STRING = r'"(?:[^"\\\n]|\\.)*"'
_TOKEN = re.compile(rf'{_STRING}|[{{}}\[\],\n]|[^\s{{}}\[\],:"]+')
_COMMENT = re.compile(rf"({_STRING})|//[^\n]*|/\*.*?(?:\*/|\Z)", re.DOTALL)
_TRAILING_COMMA = re.compile(rf"({_STRING})|,(?=\s*[}}\]])")
_FRONTMATTER = re.compile(r"---[ \t]*\n(.*?)^---[ \t]*$\n?", re.DOTALL | re.MULTILINE)


class Document(Struct):
    file: Path
    places: Places
    value: Json
    lines: dict[KeyPath, int]
    fault: tuple[str, int] | None = None  # why Claude Code cannot parse it, and the line
    body: str = ""  # of a Markdown file
    is_unreadable: bool = False  # `fault` says why
    hooks_at: KeyPath = ("hooks",)  # where its `hooks` block really stands in the file
    overwritten: dict[KeyPath, int] = {}  # the line of each key that the same key follows in its object

    def locate(self, *keys: str | int) -> Location:
        keys = (*self.hooks_at, *keys[1:]) if keys[:1] == ("hooks",) else keys
        return self.places.locate(self.file, line_of(self.lines, keys), keys)

    def holding(self, hooks: Json, at: KeyPath) -> "Document":
        """For a block of hooks that stands deeper in the file."""
        return replace(self, value={"hooks": hooks}, hooks_at=at)

    @property
    def name(self) -> str:
        """Its path, from the project if it lies there."""
        project = self.places.project
        return str(self.file.relative_to(project) if self.file.is_relative_to(project) else self.file)

    def problem(self) -> Problem | None:
        """Its fault, as the trace has it."""
        if not self.fault:
            return None
        place = self.places.locate(self.file, self.fault[1])
        return Problem(
            "unreadable-file" if self.is_unreadable else "invalid-json", place, self.fault[0], "", file=self.name
        )


def read_text(file: Path, encoding: str = "utf-8-sig", errors: str = "replace") -> str | None:
    """None for anything but a readable file of a sane size."""
    try:
        if file.is_file() and file.stat().st_size <= MAX_BYTES:
            return file.read_bytes().decode(encoding, errors)
    except (OSError, ValueError):
        pass
    return None


def read_object(file: Path) -> Json:
    """For Claude Code's bookkeeping files, whose faults are not the user's to mend."""
    value, _ = _parse(read_text(file) or "")
    return value


def as_object(value: Any) -> Json:
    return value if isinstance(value, dict) else {}


def as_list(value: Any) -> list[Any]:
    return value if isinstance(value, list) else [] if value is None else [value]


def form_lacking(value: Any, wanted: type | tuple[str, ...]) -> str | None:
    """What the value should have been, in words; None if it is that. `object` stands for any type."""
    if isinstance(wanted, tuple):
        return None if value in wanted else listing(wanted, "or")
    return None if wanted in (object, type(value)) else _TYPE_NAMES[wanted]


def read_json(file: Path, places: Places) -> Document | None:
    """None if there is no such file."""
    if (text := read_text(file)) is not None:
        return json_document(text, file, places)
    return if_unreadable(file, places)


def if_unreadable(file: Path, places: Places) -> Document | None:
    cause = _why_unreadable(file)
    if not cause and places.copy_of and file not in places.scripted:  # a copy leaves out what it cannot read
        cause = _why_unreadable(Path(places.locate(file).file))
    return unreadable(file, places, cause) if cause else None


def unreadable(file: Path, places: Places, cause: str) -> Document:
    return Document(file, places, {}, {}, (f"This file cannot be read: {cause}", 1), is_unreadable=True)


def _why_unreadable(file: Path) -> str | None:
    """None for a file that can be read, or is not there. A link to /dev/null is a usual way to have none."""
    try:
        status = file.stat()
        if stat.S_ISDIR(status.st_mode):
            return "it is a folder"
        if stat.S_ISREG(status.st_mode):
            file.open("rb").close()
    except (FileNotFoundError, NotADirectoryError, ValueError):
        return "it is a link that leads nowhere" if os.path.islink(file) else None
    except OSError as error:
        return error.strerror
    return f"it is larger than {MAX_BYTES // 10**6} MB" if status.st_size > MAX_BYTES else None


def json_document(text: str, file: Path, places: Places) -> Document:
    """A file with a fault still has the value that was meant, where that can be told, to show what is lost."""
    value, fault = _parse(javascript.trim(text) and text)
    if fault:
        uncommented = _COMMENT.sub(lambda found: found[1] or "\n" * found[0].count("\n"), text)
        tidied = _TRAILING_COMMA.sub(lambda found: found[1] or " ", uncommented)
        value, remaining = _parse(tidied)
        if not remaining and uncommented != text:
            fault = "JSON allows no comments", fault[1]
        elif not remaining:  # Python's parser names the comma's own line only from 3.13
            at = next(found.start() for found in _TRAILING_COMMA.finditer(text) if not found[1])
            fault = "JSON allows no trailing commas", text.count("\n", 0, at) + 1
        text = "" if remaining else tidied
    lines, overwritten = _json_lines(text)
    return Document(file, places, value, lines, fault, overwritten=overwritten)


def cause_of(error: json.JSONDecodeError) -> str:
    """Python ends some of its messages with "at", for the place to follow."""
    return error.msg.removesuffix(" at").removesuffix(" starting")


def _parse(text: str) -> tuple[Json, tuple[str, int] | None]:
    try:
        value = javascript.parse(text or "{}")
    except ValueError as error:
        cause, line = (cause_of(error), error.lineno) if isinstance(error, json.JSONDecodeError) else (error, 1)
        return {}, (f"This is not valid JSON: {cause}", line)
    return (value, None) if isinstance(value, dict) else ({}, ("The file must hold one JSON object", 1))


def _json_lines(text: str) -> tuple[dict[KeyPath, int], dict[KeyPath, int]]:
    """The line of each key and list item of valid JSON; and the earlier line of each key that is given again."""
    lines: dict[KeyPath, int] = {}
    overwritten: dict[KeyPath, int] = {}
    path: list[Any] = []  # None stands for a key that has not been read yet
    line = 1
    for token in _TOKEN.findall(text):
        if token == "\n":
            line += 1
        elif token in "}]":
            path.pop()
        elif token == ",":
            path[-1] = path[-1] + 1 if isinstance(path[-1], int) else None
        elif path and path[-1] is None:
            path[-1] = json.loads(token)
            if tuple(path) in lines and not any(tuple(path[:end]) in overwritten for end in range(len(path))):
                overwritten[tuple(path)] = lines[tuple(path)]
            lines[tuple(path)] = line
        else:
            if not path or isinstance(path[-1], int):
                lines[tuple(path)] = line
            if token in "{[":
                path.append(None if token == "{" else 0)
    return lines, overwritten


def read_markdown(file: Path, places: Places) -> Document | None:
    """Each key of the frontmatter is read by itself, because descriptions are often not valid YAML."""
    if (text := read_text(file)) is None:
        return None
    from simulator.common.yaml_reader import read_yaml  # a project with no such file does without PyYAML

    text = text.replace("\r\n", "\n")
    found = _FRONTMATTER.match(text)
    document = Document(file, places, {}, {}, body=text[found.end() :] if found else text)
    line = 1
    for block in re.split(r"^(?=[\w-]+:)", found[1], flags=re.MULTILINE) if found else ():
        try:
            part = read_yaml("\n" * line + block, file)
            document.value |= as_object(typed(part.value))
            document.lines |= part.lines
        except InputError as error:
            key, _, rest = block.partition(":")
            if key == "hooks":
                document.fault = error.cause, error.line or line
            else:
                document.value[key] = rest.strip()
        line += block.count("\n")
    return document
