"""Reads YAML safely and within limits, knowing the line of everything in it."""

import re
from itertools import islice
from pathlib import Path
from typing import Any

import yaml
from msgspec import Struct

from simulator.common.errors import InputError
from simulator.common.javascript import MAX_NESTING, KeyPath
from simulator.common.yaml_document import NULLS, Plain, YamlDocument, is_plain_text

MAX_VALUES = 2_000_000  # with every alias expanded
MAX_CHARACTERS = 256_000_000  # likewise

# Such as `Bash: [ -f x ] && ls`, or `user: @a.txt`.
_MARK_BEFORE_TEXT = re.compile(r"[ -]*\w+: +([@`%]|\[(?=.*\] +[^\s#,}\]][^\]]*$))")
_NO_KEY = object()
_TOO_DEEP = f"it is nested more than {MAX_NESTING} levels deep"


def read_yaml(text: str, file: Path, *, refuse_tags: bool = False) -> YamlDocument:
    """Tags are otherwise passed over, so that `user: !git status` is "status"."""
    builder = _Builder(text, file)
    try:
        _refuse_too_many_values(text, file)
        for event in yaml.parse(text, yaml.CSafeLoader):
            if refuse_tags and (tag := getattr(event, "tag", None)) and tag.startswith("!"):
                cause = f"YAML takes '{tag}' for a tag; text that starts with ! must be in quotes"
                raise InputError(cause, file, event.start_mark.line + 1 if event.start_mark else 1)
            builder.take(event)
    except yaml.MarkedYAMLError as error:
        line = error.problem_mark.line if error.problem_mark else 0
        raise InputError(_explain(error, "".join(text.split("\n")[line : line + 1])), file, line + 1) from None
    except yaml.reader.ReaderError as error:
        line = text.encode()[: error.position].count(b"\n")
        raise InputError("it holds a control character, which YAML does not allow", file, line + 1) from None
    return YamlDocument(builder.result, builder.lines)


def _refuse_too_many_values(text: str, file: Path) -> None:
    """Counting is several times quicker than building. Only a text with so many separators can need it."""
    if sum(map(text.count, ",:\n")) > MAX_VALUES:
        scalars = (token for token in yaml.scan(text, yaml.CSafeLoader) if type(token) is yaml.ScalarToken)
        for token in islice(scalars, MAX_VALUES, MAX_VALUES + 1):
            line = token.start_mark.line + 1 if token.start_mark else 1
            raise InputError(f"it holds more than {MAX_VALUES:,} values", file, line)


def _explain(error: yaml.MarkedYAMLError, line: str) -> str:
    if "${" in line and "flow" in (error.context or ""):
        return "inside { } or [ ], text that holds ${PROJECT} must be in quotes, as in '${PROJECT}/a.txt'"
    if "\t" in line[: len(line) - len(line.lstrip())]:
        return "this line is indented with a tab; YAML needs spaces"
    if "mapping values are not allowed" in (error.problem or ""):
        return "text that holds ': ' must be in quotes, or this line is indented too far"
    if "nesting depth" in (error.problem or ""):  # libyaml's scanner reads ahead of the builder
        return _TOO_DEEP
    if start := _MARK_BEFORE_TEXT.match(line):
        return f"this is not valid YAML; text that starts with {start[1]} must be in quotes"
    if re.search("expected ('-' indicator|key)", error.problem or "") and "block" in (error.context or ""):
        return (
            "this is not valid YAML; check its quotes, and that it lines up with the keys or items that it belongs with"
        )
    return f"this is not valid YAML: {error.problem}"


class _Open(Struct):
    """A mapping or a list whose end has not been read yet."""

    value: Any
    path: KeyPath
    anchor: str | None
    in_braces: bool
    size_before: tuple[int, int]
    key: Any = _NO_KEY
    depth: int = 0
    merges: bool = False


class _Builder:
    """Builds from the parser's events, because PyYAML's own composer overflows the stack on deep input."""

    def __init__(self, text: str, file: Path) -> None:
        self.text, self.file = text, file
        self.result: Any = None
        self.lines: dict[KeyPath, int] = {}
        self._open: list[_Open] = []
        self._anchors: dict[str, tuple[Any, int, int, int]] = {}
        self._values = self._characters = 0
        self._line = 1

    def take(self, event: Any) -> None:
        self._line = event.start_mark.line + 1
        if isinstance(event, yaml.ScalarEvent):
            self._scalar(event)
        elif isinstance(event, yaml.CollectionStartEvent):
            self._begin(event)
        elif isinstance(event, yaml.CollectionEndEvent):
            self._end()
        elif isinstance(event, yaml.AliasEvent):
            self._alias(event.anchor or "")
        elif isinstance(event, yaml.DocumentStartEvent) and self.result is not None:
            raise self._error("a second YAML document starts here; keep one in a file")

    def _scalar(self, event: Any) -> None:
        value: Any = event.value
        parent = self._open[-1] if self._open else None
        is_key = parent is not None and isinstance(parent.value, dict) and parent.key is _NO_KEY
        if not event.style and not is_key:
            self._check_unquoted(event, parent)
            if value in NULLS:
                value = None
            elif not is_plain_text(value):
                value = Plain(value)
        if parent and is_key and value == "<<" and not event.style:
            parent.merges = True
        self._count(1, len(event.value))
        if event.anchor:
            self._anchors[event.anchor] = (value, 1, len(event.value), 0)
        self._locate()
        self._add(value)

    def _check_unquoted(self, event: Any, parent: _Open | None) -> None:
        """Two ways in which YAML would silently lose part of a text."""
        end = event.end_mark.index
        if not event.value and parent and parent.in_braces and not self.text[max(end - 2, 0) : end].count(":"):
            raise self._error(f"a comma splits the text before '{parent.key}'; put the whole text in quotes")
        if event.value and (lost := re.match(r" #\d+", self.text[end : end + 12])):
            raise self._error(f"YAML takes '{lost.group().strip()}' for a comment; put the whole text in quotes")

    def _begin(self, event: Any) -> None:
        self._check_depth(1)
        value: Any = {} if isinstance(event, yaml.MappingStartEvent) else []
        size = self._values, self._characters
        self._open.append(_Open(value, self._locate(), event.anchor, bool(event.flow_style), size))
        self._count(1, 0)

    def _end(self) -> None:
        done = self._open.pop()
        if done.merges:
            self._merge(done.value)
        if done.anchor:
            values, characters = done.size_before
            size = self._values - values, self._characters - characters
            self._anchors[done.anchor] = (done.value, *size, done.depth + 1)
        self._add(done.value, done.depth + 1)

    def _merge(self, mapping: dict[str, Any]) -> None:
        merged = mapping.pop("<<")
        for other in merged if isinstance(merged, list) else [merged]:
            if not isinstance(other, dict):
                raise self._error("<< must be followed by a mapping")
            mapping.update(other | mapping)

    def _alias(self, name: str) -> None:
        if name not in self._anchors:
            raise self._error(f"no anchor is named '{name}'; text that starts with * must be in quotes")
        value, values, characters, depth = self._anchors[name]
        self._check_depth(depth)
        self._count(values, characters)
        self._locate()
        self._add(value, depth)

    def _locate(self) -> KeyPath:
        """The path of the value that starts here. An item of a mapping has the line of its key."""
        path: KeyPath = ()
        if self._open:
            parent = self._open[-1]
            if parent.key is _NO_KEY and isinstance(parent.value, dict):
                return parent.path
            path = (*parent.path, len(parent.value) if isinstance(parent.value, list) else parent.key)
        self.lines.setdefault(path, self._line)
        return path

    def _add(self, value: Any, depth: int = 0) -> None:
        if not self._open:
            self.result = value
            return
        parent = self._open[-1]
        parent.depth = max(parent.depth, depth)
        if isinstance(parent.value, list):
            parent.value.append(value)
        elif parent.key is not _NO_KEY:
            parent.value[parent.key], parent.key = value, _NO_KEY
        elif not isinstance(value, str):
            raise self._error("a key must be text; text that starts with { or [ must be in quotes")
        elif value in parent.value:
            first = self.lines[(*parent.path, value)]
            raise self._error(f"the key '{value}' is given twice (first on line {first}); is a '- ' missing?")
        else:
            parent.key = str(value)
            self.lines[(*parent.path, value)] = self._line

    def _check_depth(self, more: int) -> None:
        if len(self._open) + more > MAX_NESTING:
            raise self._error(_TOO_DEEP)

    def _count(self, values: int, characters: int) -> None:
        self._values += values
        self._characters += characters
        if self._values > MAX_VALUES or self._characters > MAX_CHARACTERS:
            limits = f"{MAX_VALUES:,} values or {MAX_CHARACTERS:,} characters"
            raise self._error(f"with its aliases expanded, it holds more than {limits}")

    def _error(self, cause: str) -> InputError:
        return InputError(cause, self.file, self._line)
