"""Writes additions into JSON text, and leaves what is there as its author laid it out."""

import json
import re
from collections.abc import Iterator
from typing import Any

_DECODE = json.JSONDecoder().raw_decode
_BETWEEN = re.compile(r"[\s,:\ufeff]*")  # the last is a BOM
Splice = tuple[int, int, str]  # from, to, and the new text


def grown_to(text: str, whole: Any) -> str:
    """`whole` is the value of `text`, with more keys in its objects and more items at the ends of its lists."""
    text = text if text.strip("\ufeff \t\r\n") else "{}\n"
    step = re.search(r'(?m)^[ \t]+(?=")', text)
    line_end = "\r\n" if "\r\n" in text else "\n"
    for start, end, new in sorted(_splices(text, _skip(text, 0), whole, step[0] if step else "  "), reverse=True):
        text = text[:start] + new.replace("\n", line_end) + text[end:]
    return text


def _splices(text: str, start: int, whole: Any, step: str) -> Iterator[Splice]:
    old, end = _DECODE(text, start)
    if old == whole:
        return
    if not old:
        yield start, end, _laid_out(whole, step, _margin_at(text, start))
        return
    first = last_end = _skip(text, start + 1)
    for key in old:
        at = _skip(text, last_end)
        if isinstance(old, dict):
            at = _skip(text, _DECODE(text, at)[1])
            yield from _splices(text, at, whole[key], step)
        last_end = _DECODE(text, at)[1]
    if isinstance(old, dict):
        added = [(f"{json.dumps(key, ensure_ascii=False)}: ", value) for key, value in whole.items() if key not in old]
    else:
        added = [("", item) for item in whole[len(old) :]]
    if "\n" in text[start:first]:
        margin = _margin_at(text, first)
        yield last_end, last_end, "".join(f",\n{margin}{key}{_laid_out(value, step, margin)}" for key, value in added)
    else:
        yield last_end, last_end, "".join(f", {key}{json.dumps(value, ensure_ascii=False)}" for key, value in added)


def _skip(text: str, at: int) -> int:
    """To the start of the next key or value."""
    between = _BETWEEN.match(text, at)
    return between.end() if between else at


def _margin_at(text: str, at: int) -> str:
    line = text[text.rfind("\n", 0, at) + 1 : at]
    return line[: len(line) - len(line.lstrip())]


def _laid_out(value: Any, step: str, margin: str) -> str:
    return json.dumps(value, indent=step, ensure_ascii=False).replace("\n", f"\n{margin}")
