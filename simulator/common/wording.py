"""Small helpers for the plain words that hooksim explains itself in."""

import re
from collections.abc import Iterable


def count(number: int, noun: str, plural: str | None = None) -> str:
    return f"{number:,} {noun if number == 1 else plural or noun + 's'}"


def listing(items: Iterable[str], last: str = "and") -> str:
    *most, final = list(items) or [""]
    return f"{', '.join(most)} {last} {final}" if most else final


def one_line(text: str, width: int = 100) -> str:
    line = " ".join(text[: width * 8].split())
    return line if len(line) <= width else line[: width - 1] + "…"


def as_typed(text: str, width: int) -> str:
    """On one line, with every space kept: a guard may turn on one."""
    line = text[: width + 1].replace("\n", "↵")
    return line if len(line) <= width else line[: width - 1] + "…"


def clip(text: str, limit: int) -> str:
    """The start and the end of a text that is too long."""
    if len(text) <= limit:
        return text
    return f"{text[: limit // 2]}\n… [{len(text) - limit:,} characters left out] …\n{text[-(limit // 2) :]}"


def nearest(word: str, choices: Iterable[str], cutoff: float = 0.6) -> str | None:
    from difflib import get_close_matches  # only mistakes need it

    spelled = {choice.lower(): choice for choice in choices}
    matches = get_close_matches(word[:200].lower(), spelled, n=1, cutoff=cutoff)
    return spelled[matches[0]] if matches else None


def suggestion(word: str, choices: Iterable[str]) -> str:
    """Never the opposite of the word, as `contains` would be for `not_contains`."""
    negation = r"(?i)(?:^|[_ -])(?:not?|never|doesn'?t)[_ -]"
    is_negated = re.search(negation, word)
    match = nearest(word, (choice for choice in choices if not is_negated or re.search(negation, choice)))
    return f" Did you mean {match}?" if match else ""


def without_colours(text: str) -> str:
    return re.sub(r"\x1b\[[\d;]*m", "", text)
