"""The allow-list for terminalSequence. What passes is rebuilt, never passed on as it came."""

import re

MAX_BYTES = 4096
ALLOWED = (0, 1, 2, 9, 99, 777)

_SEQUENCE = re.compile(r"\x07|\x1b\]([0-9]+)(?:;([^\x07\x1b]*))?(?:\x07|\x1b\\)")
_CONTROL = re.compile(r"[\x00-\x1f\x7f-\x9f]")
_STARTS_WITH_A_NUMBER = re.compile(r"[\s\ufeff]*[+-]?\d")
_PROGRESS = re.compile(r"4;[0-4](;(100|[0-9]{1,2})?)?")


class Refused(Exception):
    """The whole field is dropped, for this reason."""


def rebuild(field: str) -> str:
    if len(field.encode(errors="replace")) > MAX_BYTES:
        raise Refused(f"it is longer than {MAX_BYTES} bytes")
    rebuilt, position = [], 0
    while position < len(field):
        found = _SEQUENCE.match(field, position)
        if not found:
            raise Refused(f"character {position + 1} starts neither a BEL nor a whole OSC sequence")
        rebuilt.append(_osc(int(found[1]), _CONTROL.sub("", found[2] or "")) if found[1] else "\a")
        position = found.end()
    return "".join(rebuilt)


def _osc(number: int, payload: str) -> str:
    if number not in ALLOWED:
        raise Refused(f"OSC {number} is not allowed; only {', '.join(map(str, ALLOWED))} are")
    if number == 9 and _STARTS_WITH_A_NUMBER.match(payload) and not _PROGRESS.fullmatch(payload):
        raise Refused("the text of OSC 9 must not start with a number, unless it is a progress report")
    return f"\x1b]{number};{payload}" + ("\x1b\\" if number == 99 else "\a")
