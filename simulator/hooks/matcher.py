"""Matchers: an exact name, a list of names, or a JavaScript regular expression."""

import re
from functools import lru_cache

from regress import Regex, RegressError

MAX_LENGTH = 5000  # the regex compiler overflows its stack on far longer ones
_PLAIN = re.compile(r"[A-Za-z0-9_|, -]+")
# File names and error types are split on | alone.
_NARROW_EVENTS = {"FileChanged": re.compile(r"[A-Za-z0-9_|]+"), "StopFailure": re.compile(r"[A-Za-z0-9_|]+")}


def matches_all(matcher: str | None) -> bool:
    return matcher in (None, "", "*")


def listed_names(matcher: str, event: str) -> list[str] | None:
    """None if it is a regular expression (plain-matchers-are-exact-names-or-lists)."""
    if not _NARROW_EVENTS.get(event, _PLAIN).fullmatch(matcher):
        return None
    return [name.strip() for name in re.split("[|,]", matcher) if name.strip()]


@lru_cache(maxsize=1024)
def compiled(pattern: str) -> Regex | None:
    """None if JavaScript would refuse it (regex-is-javascript-and-invalid-never-matches)."""
    try:
        return Regex(pattern) if len(pattern) <= MAX_LENGTH else None
    except RegressError:
        return None


@lru_cache(maxsize=4096)
def mismatch(matcher: str | None, event: str, names: tuple[str, ...]) -> str | None:
    """Why the matcher selects none of these names for one value; None if it does select one."""
    if matcher is None or matches_all(matcher):
        return None
    value = names[0] or "an empty name"
    if (listed := listed_names(matcher, event)) is not None:
        if any(name in listed for name in names):
            return None
        is_case = names[0].lower() in map(str.lower, listed)
        return f"matcher {matcher} ≠ {value}" + (" (case counts)" if is_case else "")
    if (regex := compiled(matcher)) is None:
        return f"matcher {matcher} is not a valid regular expression, so it matches nothing"
    return None if any(regex.find(name) for name in names) else f"matcher {matcher} does not match {value}"
