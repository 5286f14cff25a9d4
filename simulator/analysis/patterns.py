"""Takes a regular expression apart: its alternatives, and texts that it is likely to match."""

import re
from collections import deque
from itertools import islice, product

MAX_EXAMPLES = 24
MAX_DEPTH = 20
_TOKEN = re.compile(r"\\.|\[\^?\]?(?:\[:\w+:\]|\\.|[^\]\\])*\]|\(\?(?:<?[=!]|P?<\w+>|\w*:?)|\{\d+,?\d*\}|.", re.DOTALL)
_ESCAPES = {"s": " ", "d": "1", "w": "a", "S": "a", "W": " ", "D": "a", "b": "", "B": "", "A": "", "Z": ""}


def alternatives(pattern: str) -> list[str]:
    """Split at each | outside brackets."""
    parts, depth = [""], 0
    for token in _TOKEN.findall(pattern):
        depth += token.startswith("(") - (token == ")")
        if token == "|" and depth <= 0:
            parts.append("")
        else:
            parts[-1] += token
    return parts


def examples(pattern: str, filler: str = "example") -> list[str]:
    """`filler` stands in for .* and its like. Lookarounds are passed over, so try each on the real expression."""
    tokens, found = deque(_TOKEN.findall(pattern)), []
    while tokens:
        found += _choices(tokens, filler, 0)
    return list(dict.fromkeys(found))[:MAX_EXAMPLES]


def _choices(tokens: deque[str], filler: str, depth: int) -> list[str]:
    """Reads up to the bracket that closes this group."""
    done: list[str] = []
    texts = [""]
    while tokens and (token := tokens.popleft()) != ")":
        if token == "|":
            done, texts = done + texts, [""]
            continue
        if token.startswith("(") and depth < MAX_DEPTH:
            inner = _choices(tokens, filler, depth + 1)
            parts = [""] if token[-1] in "=!" else inner
        else:
            parts = [_character(token)]
        repeat = ""
        while tokens and (tokens[0] in "*+?" or re.match(r"\{\d", tokens[0])):
            repeat += tokens.popleft()
        if repeat[:1] in ("*", "+") and (token in (".", r"\w", r"\S") or token.startswith(("[^", r"[\w"))):
            parts = [filler]
        elif parts == [" "] and re.search(r"[\w-]$", texts[0]) and tokens and tokens[0] in ("-", r"\.", "/"):
            pass  # --\s*\. is written for `-- .`
        elif repeat[:1] in ("*", "?") and token != r"\.":  # \.?env is written for .env
            parts = [""]
        texts = ["".join(pair) for pair in islice(product(texts, parts), MAX_EXAMPLES)]
    return (done + texts)[:MAX_EXAMPLES]


def _character(token: str) -> str:
    if token.startswith("\\"):
        return _ESCAPES.get(token[1:], token[1:])
    if token.startswith("[") and len(token) > 2:
        first = token[1:3] if token[1] == "\\" else "\\" + token[1] if token[1] in ".$" else token[1]
        return " " if token.startswith(("[[:space:]", "[^[:alnum:]")) else "a" if first in "^[" else _character(first)
    return "" if token in "^$" else token
