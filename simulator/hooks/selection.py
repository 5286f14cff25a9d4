"""Which of an event's hooks run, and why each of the others does not."""

from collections.abc import Collection, Sequence
from pathlib import PurePath

from msgspec import Struct

from simulator.common import models
from simulator.common.events import Event
from simulator.common.javascript import Json
from simulator.configuration.handlers import handler_of
from simulator.configuration.places import Places
from simulator.hooks.condition import Passage, try_condition
from simulator.hooks.matcher import mismatch
from simulator.tools.catalog import names_of
from simulator.trace.hooks import Hook, Skip


class Scope(Struct):
    """What decides whether a configured hook is in force."""

    skills: Collection[str] = ()  # that have been invoked
    agents: Collection[str] = ()  # that are running
    spent: Collection[str] = ()  # `once` hooks that have succeeded
    muted: Collection[str] = ()
    only_managed: str = ""  # why none but managed hooks get the event this time


class Selection(Struct):
    hooks: list[Hook] = []
    skipped: list[Skip] = []
    passages: dict[str, Passage] = {}  # how each hook passed its `if`


def match_value(event: Event, payload: Json) -> str | None:
    if event.matches is None:
        return None
    value = str(payload[event.matches])
    if event.matches == "file_path":
        return PurePath(value).name
    return (models.canonical(value) or value) if event.matches == "to_model" else value


def select(hooks: Sequence[Hook], event: Event, payload: Json, scope: Scope, places: Places) -> Selection:
    selection = Selection()
    value = match_value(event, payload)
    # model-matcher-sees-the-canonical-name: for a model that Claude Code does not know, every group runs.
    if value is None or (event.matches == "to_model" and not models.canonical(value)):
        names = None
    else:
        names = names_of(value) if event.is_about_a_call else (value,)
    chosen: dict[tuple[str | None, ...], Hook] = {}
    for hook in hooks:
        if skip := hook.off or _out_of_scope(hook, scope) or _unfit(hook, event, names):
            selection.skipped.append(skip)
            continue
        handler = handler_of(hook)
        passage = try_condition(handler.condition, event, payload, places)
        if not passage.passes:
            selection.skipped.append(Skip(hook.id, "if", passage.why))
            continue
        selection.passages[hook.id] = passage
        # duplicates-run-once-but-managed-and-plugin-copies-stay, last-duplicate-sets-the-timeout
        key = (hook.root or str(hook.source == "managed"), hook.type, handler.identity, handler.condition)
        if twin := chosen.get(key):
            where = f"{hook.source_label}, line {hook.place.line}"
            selection.skipped.append(Skip(twin.id, "duplicate", f"the same handler runs once, as written in {where}"))
        chosen[key] = hook
    for hook in chosen.values():
        if hook.id in scope.muted:
            selection.skipped.append(Skip(hook.id, "muted", "it is muted for this run"))
        else:
            selection.hooks.append(hook)
    return selection


def _out_of_scope(hook: Hook, scope: Scope) -> Skip | None:
    if scope.only_managed and hook.source != "managed":
        return Skip(hook.id, "managed", scope.only_managed)
    if hook.source == "skill" and hook.owner not in scope.skills:
        return Skip(hook.id, "inactive", f"the skill {hook.owner} has not been invoked")
    if hook.source == "agent" and hook.owner not in scope.agents:
        return Skip(hook.id, "inactive", f"the agent {hook.owner} is not running here")
    if hook.id in scope.spent:
        return Skip(hook.id, "inactive", "it is a `once` hook, and has succeeded")
    return None


def _unfit(hook: Hook, event: Event, names: tuple[str, ...] | None) -> Skip | None:
    if names and (why := mismatch(hook.matcher, event.name, names)):
        return Skip(hook.id, "matcher", why)
    if hook.source == "skill" and not event.reaches_skills:
        return Skip(hook.id, "unsupported", f"a skill's hooks do not run on {event.name}")
    if hook.type not in event.handlers:
        return Skip(hook.id, "unsupported", f"{hook.type} hooks do not run on {event.name}")
    return None
