"""Hooks that are written in a shape of the author's own, put into the groups that Claude Code reads."""

import re

from simulator.analysis.diagnosis.edits import as_json, setting, with_folders_quoted
from simulator.common.events import EVENTS
from simulator.common.javascript import Json
from simulator.common.wording import listing
from simulator.configuration import handlers
from simulator.configuration.hook_block import SWITCHES
from simulator.trace.hooks import Hook, Problem

_NAMES_TOOLS = r"(?i)match(es|ers?)?|tools?(_?names?)?"
_HARMLESS = {"description", "name", "comment", *SWITCHES}


def regrouped(problem: Problem, hooks: list[Hook]) -> tuple[str, str] | None:
    """The advice and the text for the hooks of one entry. None unless Claude Code would take that text."""
    if not (problem.lacks and hooks):
        return None
    off = [hook for hook in hooks if any(hook.spec.get(key) is value for key, value in SWITCHES.items())]
    no_switch = "Claude Code has no switch for one hook, so correcting that would turn it on."
    if off == hooks:
        return f"Take this entry out, since it is marked as switched off. {no_switch}", ""
    groups, ignored = list[Json](), list[str]()
    for hook in (hook for hook in hooks if hook not in off):
        if not (made := _group_of(hook)):
            return None
        groups.append(made[0])
        ignored += made[1]
    notes = [f"Leave out {listing(hook.name for hook in off)}, marked as switched off. {no_switch}"] if off else []
    if ignored:
        keys = listing(f"`{key}`" for key in dict.fromkeys(ignored))
        notes.append(f"Claude Code ignores {keys}, so the script itself must do what was meant by that.")
    text = as_json(groups[0]) if problem.lacks == "group" else setting(hooks[0].event, groups)
    return " ".join([*notes, "Write it like this:"]), text


def _group_of(hook: Hook) -> tuple[Json, list[str]] | None:
    """With the keys that it has no place for."""
    known = handlers.kind_of(hook.spec).known_keys() | {"hooksim"}
    handler = {"type": "command"} | {key: value for key, value in hook.spec.items() if key in known}
    if isinstance(command := handler.get("command"), list) and command:
        handler |= {"command": command[0], "args": command[1:]}
    elif isinstance(command, str) and "args" not in handler and handler.get("shell") != "powershell":
        handler["command"] = with_folders_quoted(command)
    try:
        handlers.parse(handler)
    except handlers.InvalidHandler:
        return None
    matcher, others = hook.matcher, [key for key in hook.spec if key not in known | _HARMLESS]
    is_no_text = bool(matcher and matcher.startswith(("['", "{'")))
    if (not matcher or is_no_text) and EVENTS[hook.event].is_about_a_call:
        for key in (key for key in others if re.fullmatch(_NAMES_TOOLS, key)):
            names = _leaves(hook.spec[key])
            if names and all(re.fullmatch(r"([A-Z]|mcp__)[\w|.*-]*", name) for name in names):
                matcher, is_no_text = "|".join(names), False
                others.remove(key)
                break
    if is_no_text:
        return None
    group: Json = {"matcher": matcher} if matcher else {}
    return group | {"hooks": [handler]}, [key for key in others if key != "matcher"]


def _leaves(value: object) -> list[str]:
    """Under a key such as `exclude`, the names may mean the opposite."""
    if isinstance(value, dict) and all(re.fullmatch(_NAMES_TOOLS, str(key)) for key in value):
        return _leaves(list(value.values()))
    return [leaf for item in value for leaf in _leaves(item)] if isinstance(value, list) else [str(value)]
