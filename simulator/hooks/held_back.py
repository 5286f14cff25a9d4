"""Keeps a failure that containment caused from counting as the hook's verdict, or as its author's fault."""

import re

from simulator.common.javascript import Json
from simulator.hooks.reading import Reading
from simulator.trace.containment import account_of

# A refusal in these words is likely the hook's way of failing when a server does not answer.
_SPEAKS_OF_NETWORK = re.compile(
    r"curl|wget|fetch|http|url|connect|reach|resolv|network|offline|server|service|unavailable|time[d ]*out|socket"
    r"|proxy|ECONN|ENOTFOUND|EAI_AGAIN|traceback|exception|could ?n[o']t|cannot (check|verify)|unable|failed|\bdown\b",
    re.IGNORECASE,
)


def discount(reading: Reading, payload: Json) -> Reading:
    """A hook that refuses in words of its own keeps its verdict, as one does that also raises an alarm."""
    answer = reading.answer
    hindrances = [held for held in answer.held_back if held.awaited and not held.scripted]
    if not hindrances or reading.status == "cancelled":
        return reading
    if reading.decision in ("block", "ask") or reading.halt is not None:
        words = answer.stderr if reading.decision_field == "exit 2" else reading.reason or reading.halt or ""
        is_unexplained = not words.strip() or any(held.deed not in ("request", "connection") for held in hindrances)
        if not (is_unexplained or _SPEAKS_OF_NETWORK.search(_without_quotation(words, payload))):
            return reading
    elif not reading.failure:
        return reading
    discounted = Reading(reading.hook, answer)
    discounted.fail(
        "contained", account_of(hindrances), status="not started" if reading.status == "not started" else "failed"
    )
    if reading.decision:
        discounted.ignored(reading.decision_field, reading.reason, "It may be due to containment, so it is no verdict")
    return discounted


def _without_quotation(words: str, payload: Json) -> str:
    """A guard often repeats the command or address that it refuses."""
    given = payload.get("tool_input")
    for value in given.values() if isinstance(given, dict) else ():
        if isinstance(value, str) and not value.isalpha():
            words = words.replace(value, "")
    return words
