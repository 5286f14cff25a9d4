"""JSON and strings as JavaScript treats them, because Claude Code does."""

import json
import re
from collections.abc import Callable
from typing import Any, NoReturn

Json = dict[str, Any]
KeyPath = tuple[str | int, ...]

_WHITESPACE = " \t\n\v\f\r\u00a0\u1680\u2028\u2029\u202f\u205f\u3000\ufeff" + "".join(map(chr, range(0x2000, 0x200B)))
# Python's own recursion limit is reached at about a thousand levels, by whatever walks the value next.
MAX_NESTING = 100

stringify = json.JSONEncoder(ensure_ascii=False, separators=(",", ":")).encode


def parse(text: str) -> Any:
    """Like JSON.parse. Raises ValueError, and gives back only text that can be written as UTF-8."""
    try:
        value = json.loads(text, parse_constant=_refuse_constant)
    except RecursionError:
        raise ValueError(f"nested more than {MAX_NESTING} levels deep") from None
    if _is_deeper(value, MAX_NESTING):
        raise ValueError(f"nested more than {MAX_NESTING} levels deep")
    if "\\ud" in text or "\\uD" in text:  # it may be half of a surrogate pair
        value = json.loads(stringify(value).encode(errors="replace"))
    return value


def trim(text: str) -> str:
    return text.strip(_WHITESPACE)


def length(text: str) -> int:
    """In UTF-16 code units, so an emoji counts twice."""
    return len(text) if text.isascii() else len(text.encode("utf-16-le", "replace")) // 2


def as_text(value: Any) -> str:
    return value if isinstance(value, str) else stringify(value)


def map_leaves(value: Any, change: Callable[[Any], Any]) -> Any:
    """A copy of JSON, with `change` applied to all that is neither an object nor a list."""
    if isinstance(value, dict):
        return {key: map_leaves(item, change) for key, item in value.items()}
    return [map_leaves(item, change) for item in value] if isinstance(value, list) else change(value)


def _refuse_constant(name: str) -> NoReturn:
    raise ValueError(f"{name} is not JSON")


def _is_deeper(value: Any, levels: int) -> bool:
    if not isinstance(value, dict | list):
        return False
    items = value.values() if isinstance(value, dict) else value
    return levels == 0 or any(_is_deeper(item, levels - 1) for item in items)


def is_url(text: str) -> bool:
    """Whether it has a scheme, without which `new URL` throws."""
    return bool(re.match(r"[A-Za-z][\w+.-]*:", text))
