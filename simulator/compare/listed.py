"""The permission rules and hooks that one policy has and the other lacks, whether or not a scenario meets them."""

from pathlib import PurePath
from typing import Literal

from msgspec import Struct

from simulator.analysis.normalizing import portable
from simulator.common.javascript import stringify
from simulator.trace.entries import Configured
from simulator.trace.hooks import Hook
from simulator.trace.trace import Trace

_SAID_BY_ITS_TEXT = ("type", "command", "args", "url", "prompt", "server", "tool")


class ListedChange(Struct, frozen=True):
    way: Literal["removed", "added"]
    what: str  # such as "deny rule" or "PreToolUse hook"
    text: str


def listed_changes(before: Trace, after: Trace) -> list[ListedChange]:
    """A hook that is switched off counts as removed, and one whose fields change as removed and added."""
    old, new = _listed(before), _listed(after)
    removed = [ListedChange("removed", *item) for item in old if item not in new]
    return removed + [ListedChange("added", *item) for item in new if item not in old]


def _listed(trace: Trace) -> dict[tuple[str, str], None]:
    loaded = trace.of(Configured)[0]
    rules = (
        (f"{behavior} rule", str(rule)) for behavior in ("deny", "ask", "allow") for rule in loaded.rules[behavior]
    )
    hooks = ((f"{hook.event} hook", portable(_described(hook), trace)) for hook in loaded.hooks if not hook.off)
    # They say why rules and hooks that are still in their file count as removed.
    problems = (
        ("loading problem", portable(f"{PurePath(one.location.file).name}: {one.cause}. {one.loss}", trace))
        for one in loaded.problems
    )
    return dict.fromkeys((*rules, *hooks, *problems))


def _described(hook: Hook) -> str:
    fields = [f"{key}: {stringify(value)}" for key, value in sorted(hook.spec.items()) if key not in _SAID_BY_ITS_TEXT]
    details = [*([f"matcher: {hook.matcher}"] if hook.matcher else ()), *fields, *([hook.owner] if hook.owner else ())]
    return f"{hook.text}  ({', '.join(details)})" if details else hook.text
