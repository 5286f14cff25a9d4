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
    way: Literal["removed", "changed", "added"]
    what: str  # such as "deny rule" or "PreToolUse hook"
    text: str


def listed_changes(before: Trace, after: Trace) -> list[ListedChange]:
    """A hook that is switched off counts as removed. One that keeps its event and its name has changed."""
    old, new = _listed(before), _listed(after)
    added = {item: name for item, name in new.items() if item not in old}
    changes = []
    for (what, text), name in ((item, name) for item, name in old.items() if item not in new):
        if name and (successor := _successor(what, name, added)):
            del added[successor]
            changes.append(ListedChange("changed", what, f"{text}  →  {successor[1]}"))
        else:
            changes.append(ListedChange("removed", what, text))
    return changes + [ListedChange("added", *item) for item in added]


def _successor(what: str, name: str, added: dict[tuple[str, str], str]) -> tuple[str, str] | None:
    kin = {item: its for item, its in added.items() if item[0] == what}
    # A short command is its own name, and a longer one is named by its end.
    alike = (item for item, its in kin.items() if its.startswith("…") and name.endswith(its.strip("…")))
    return next((item for item, its in kin.items() if its == name), None) or next(alike, None)


def _listed(trace: Trace) -> dict[tuple[str, str], str]:
    """What each thing is and says, with its name if it is a hook."""
    loaded = trace.of(Configured)[0]
    rules = (
        (f"{behavior} rule", str(rule)) for behavior in ("deny", "ask", "allow") for rule in loaded.rules[behavior]
    )
    in_force = (hook for hook in loaded.hooks if not hook.off)
    hooks = {(f"{hook.event} hook", portable(_described(hook), trace)): hook.name for hook in in_force}
    # They say why rules and hooks that are still in their file count as removed.
    problems = (
        ("loading problem", portable(f"{PurePath(one.location.file).name}: {one.cause}. {one.loss}", trace))
        for one in loaded.problems
    )
    return dict.fromkeys(rules, "") | hooks | dict.fromkeys(problems, "")


def _described(hook: Hook) -> str:
    fields = [f"{key}: {stringify(value)}" for key, value in sorted(hook.spec.items()) if key not in _SAID_BY_ITS_TEXT]
    details = [*([f"matcher: {hook.matcher}"] if hook.matcher else ()), *fields, *([hook.owner] if hook.owner else ())]
    return f"{hook.text}  ({', '.join(details)})" if details else hook.text
