"""Reads the `hooks` block of a settings file, a plugin, a skill or an agent."""

import re
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from simulator.common.events import EVENTS, GUARD_EVENTS
from simulator.common.javascript import KeyPath
from simulator.common.wording import count, nearest
from simulator.configuration import handlers
from simulator.configuration.document import Document, as_list, as_object
from simulator.configuration.scripts import find_scripts
from simulator.trace.hooks import Hook, Problem, Skip, SkipReason, Source

_GROUP_SHAPE = '{"matcher": "…", "hooks": [{"type": "command", "command": "…"}]}'
_A_TOOL = r"(?!(?i:matchers?|hooks?|type|command)$)([A-Z*]|mcp__)"
SWITCHES = {"enabled": False, "disabled": True}  # how authors switch a hook off, though Claude Code ignores both


def switched_off(hook: Hook, reason: SkipReason, why: str) -> Hook:
    return hook if hook.off else replace(hook, off=Skip(hook.id, reason, why))


class HookBlock(Struct):
    """Hooks that Claude Code would drop are kept too, each with the reason."""

    document: Document
    source: Source
    owner: str | None = None
    root: str | None = None
    hooks: list[Hook] = []
    problems: list[Problem] = []
    _fatal: list[Problem] = []

    def read(self) -> "HookBlock":
        if fault := self.document.problem():
            self.drop_all(fault)
        self._read_misplaced(self.document.value, ())
        block = self.document.value.get("hooks")
        if not isinstance(block, dict | None):
            cause = "`hooks` must be an object whose keys are events"
            problem = Problem("invalid-setting", self.document.locate("hooks"), cause, "")
            self._drop(problem, "", [])
        self._read_misplaced(as_object(as_object(block).get("hooks")), ("hooks", "hooks"))
        for name, groups in as_object(block).items():
            if name in EVENTS:
                self._read_event(name, groups, ("hooks", name))
            elif name != "hooks" and isinstance(groups, list | dict):
                self._read_unknown_event(name, groups)
        return self

    def drop_all(self, problem: Problem) -> None:
        self._fatal.append(replace(problem, file=problem.file or self.document.name))

    def finish(self, also_lost: str = "") -> bool:
        """Applies what costs the whole file. Says whether the file survives."""
        if not self._fatal:
            return True
        lost = f"all its hooks ({len(self.hooks)})" if self.hooks else "any hooks in it"
        loss = f"Claude Code drops {f'the whole file: {lost}, {also_lost}' if also_lost else lost}."
        first = self._fatal[0]
        everything = dict.fromkeys((*first.hooks, *(hook.id for hook in self.hooks)))
        fatal = [replace(first, hooks=tuple(everything)), *self._fatal[1:]]
        lesser_loss = (
            f"Claude Code drops the whole file because of line {first.location.line}. "
            "Once that is mended, it will still skip this entry."
        )
        lesser = [replace(problem, loss=lesser_loss) for problem in self.problems]
        self.problems = [replace(problem, loss=loss) for problem in fatal] + lesser
        why = f"Its whole file is dropped, because of line {first.location.line}: {first.cause}"
        self.hooks = [switched_off(hook, "dropped", why) for hook in self.hooks]
        return False

    def _read_misplaced(self, holder: dict[str, Any], path: KeyPath) -> None:
        for name in (name for name in holder if name in EVENTS and holder[name]):
            where = "under a second `hooks` key" if path else "outside `hooks`"
            problem = Problem(
                "misplaced-event",
                self.document.locate(*path, name),
                f"{name} stands {where}",
                "",
                f'"hooks": {{"{name}": […]}}',
            )
            self._drop(problem, name, self._salvage(name, holder[name], (*path, name)))

    def _read_unknown_event(self, name: str, groups: Any) -> None:
        meant = nearest(name, EVENTS)
        cause = f"There is no event named {name}"
        problem = Problem("unknown-event", self.document.locate("hooks", name), cause, "", meant or "")
        if meant:
            renamed = HookBlock(self.document, self.source, self.owner, self.root)
            renamed._read_event(meant, groups, ("hooks", name))
            if faults := renamed._fatal + renamed.problems:
                cause += f", and what stands under it would not be valid under {meant} either. {faults[0].cause}"
                problem = replace(problem, cause=cause, fix=f'"{meant}": [{_GROUP_SHAPE}]', lacks="list of groups")
        self._drop(problem, name, self._salvage(meant or name, groups, ("hooks", name)))

    def _read_event(self, event: str, groups: Any, path: KeyPath) -> None:
        if not isinstance(groups, list | None):
            problem = self._invalid(path, f"{event} must be a list of groups", f'"{event}": [{_GROUP_SHAPE}]')
            self._drop(replace(problem, lacks="list of groups"), event, self._salvage(event, groups, path))
            return
        for index, group in enumerate(groups or ()):
            self._read_group(event, group, (*path, index))

    def _read_group(self, event: str, group: Any, path: KeyPath) -> None:
        matcher = as_object(group).get("matcher", "")
        if not isinstance(as_object(group).get("hooks"), list):
            problem = self._invalid(path, "A handler must stand in the `hooks` list of a group", _GROUP_SHAPE)
            problem = replace(problem, lacks="group")
        elif not isinstance(matcher, str):
            fix = f'"matcher": "{"|".join(map(str, as_list(matcher))) or "*"}"'
            problem = self._invalid((*path, "matcher"), "`matcher` must be a string", fix)
        else:
            for index, spec in enumerate(group["hooks"]):
                place = (*path, "hooks", index)
                self._read_handler(self._hook(event, group, path, spec, place), spec, place)
            return
        self._drop(problem, event, self._salvage(event, group, path))

    def _read_handler(self, hook: Hook, spec: Any, path: KeyPath) -> None:
        try:
            handlers.parse(spec)
        except handlers.InvalidHandler as fault:
            self._drop(self._invalid((*path, *fault.keys), fault.cause, fault.fix), hook.event, [hook])
        else:
            self.hooks.append(hook)

    def _invalid(self, path: KeyPath, cause: str, fix: str) -> Problem:
        return Problem("invalid-hook", self.document.locate(*path), cause, "", fix)

    def _drop(self, problem: Problem, event: str, hooks: list[Hook]) -> None:
        problem = replace(problem, hooks=tuple(hook.id for hook in hooks))
        self.hooks += [switched_off(hook, "dropped", problem.cause) for hook in hooks]
        if event in GUARD_EVENTS:
            self.drop_all(problem)
        else:
            lost = count(len(hooks), "hook") if hooks else "this entry"
            loss = f"Claude Code skips {lost}; the rest of the file is kept."
            self.problems.append(replace(problem, loss=loss, file=self.document.name))

    def _salvage(self, event: str, value: Any, path: KeyPath, group: tuple[Any, KeyPath] | None = None) -> list[Hook]:
        """Whatever looks like a handler inside a broken entry."""
        if isinstance(value, list):
            return [hook for at, item in enumerate(value) for hook in self._salvage(event, item, (*path, at), group)]
        if isinstance(value, dict) and "hooks" in value:
            return self._salvage(event, value["hooks"], (*path, "hooks"), (value, path))
        if isinstance(value, dict) and all(re.match(_A_TOOL, str(key)) for key in value):  # tools as keys
            places = ((key, (*path, key)) for key in value)
            return [hook for key, at in places for hook in self._salvage(event, value[key], at, ({"matcher": key}, at))]
        holder, holder_path = group or (value, path)
        if not value:
            return []
        hook = self._hook(event, holder, holder_path, value, path)
        # A corrected text must not turn on what its group had switched off.
        switches = {key: off for key, off in SWITCHES.items() if as_object(holder).get(key) is off}
        return [replace(hook, spec=hook.spec | switches)]

    def _hook(self, event: str, group: Any, group_path: KeyPath, spec: Any, path: KeyPath) -> Hook:
        spec = spec if isinstance(spec, dict) else {"command": spec}
        matcher = as_object(group).get("matcher")
        origin = [self.source, self.owner, self.document.file.name]
        return Hook(
            id=":".join(str(part) for part in (*origin, *path) if part not in (None, "hooks")),
            event=event,
            matcher=None if matcher is None else str(matcher),
            spec=spec,
            text=handlers.text_of(spec),
            source=self.source,
            location=self.document.locate(*path),
            matcher_line=self.document.locate(*group_path, "matcher").line,
            text_line=self.document.locate(*path, handlers.kind_of(spec).known_by).line,
            owner=self.owner,
            root=self.root,
            scripts=find_scripts(spec, self.root, self.document.places) if "command" in spec else (),
        )
