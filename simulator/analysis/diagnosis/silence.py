"""Where a project names the findings that it does not want to hear of."""

import re
from collections.abc import Iterable
from functools import lru_cache
from typing import Any

from simulator.analysis.diagnosis.mistake import MISTAKES
from simulator.common.errors import InputError
from simulator.common.wording import one_line, suggestion
from simulator.configuration.document import as_list, as_object
from simulator.trace.hooks import Hook, Location

KEY = "hooksim"  # Claude Code ignores keys that it does not know
_COMMENT = re.compile(r"(?:#|//|--|/\*)[ \t]*hooksim:[ \t]*ignore[ \t]+([\w-]+(?:[ \t]*,[ \t]*[\w-]+)*)")


def names_under_key(holder: dict[str, Any]) -> list[str]:
    """Of {"hooksim": {"ignore": [NAME, …]}}. Any other shape comes back whole, to be refused as a name."""
    value = holder.get(KEY)
    is_only_for_audit = as_object(value).keys() == {"accept"}
    return [] if is_only_for_audit else [str(name) for name in as_list(as_object(value).get("ignore", value))]


@lru_cache(maxsize=1024)
def silenced_for(hook: Hook) -> dict[str, Location]:
    """By a key of its handler, or a comment in its command or its scripts."""
    names = dict.fromkeys(names_under_key(hook.spec), hook.location)
    for text, start in ((hook.text.replace("\n", " \r"), hook.location), *((s.text, s.location) for s in hook.scripts)):
        for found in _COMMENT.finditer(text):
            place = Location(start.file, start.line + text.count("\n", 0, found.start()))
            names |= {name.strip(): place for name in found[1].split(",")}
    return names


def require_known(names: Iterable[str], place: Location | None = None) -> None:
    for name in names:
        if name not in MISTAKES:
            advice = suggestion(name, MISTAKES) or " `hooksim check --list` lists them."
            cause = f"no finding is named {one_line(name)}.{advice}"
            raise InputError(cause, place.file, place.line) if place else InputError(cause)
