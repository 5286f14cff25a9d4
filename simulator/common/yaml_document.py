"""What YAML is read as: its values and their lines. This does without PyYAML, which is slow to import."""

import re
from typing import Any

from msgspec import Struct

from simulator.common.javascript import KeyPath

NULLS = {"", "~", "null", "Null", "NULL"}
_BOOLEANS = {"true": True, "True": True, "TRUE": True, "false": False, "False": False, "FALSE": False}
_NUMBER = re.compile(r"-?(0|[1-9]\d{0,17})(\.\d+)?([eE][-+]?\d{1,2})?")


class Plain(str):
    """Unquoted text that looks like a number or a boolean. It stays text unless JSON is wanted."""


def is_plain_text(text: str) -> bool:
    """Whether it stays text when it is written without quotes."""
    return text not in NULLS and text not in _BOOLEANS and not _NUMBER.fullmatch(text)


def typed(value: Any) -> Any:
    """The value as JSON: `42` is a number and `true` a boolean, but `no` and `12:30` are text."""
    if isinstance(value, dict):
        return {key: typed(item) for key, item in value.items()}
    if isinstance(value, list):
        return [typed(item) for item in value]
    if not isinstance(value, Plain):
        return value
    if value in _BOOLEANS:
        return _BOOLEANS[value]
    return int(value) if value.lstrip("-").isdigit() else float(value)


class YamlDocument(Struct):
    value: Any
    lines: dict[KeyPath, int]


def line_of(lines: dict[KeyPath, int], path: KeyPath) -> int:
    """The line of the path, or of the nearest thing around it."""
    return next((lines[path[:end]] for end in range(len(path), -1, -1) if path[:end] in lines), 1)
