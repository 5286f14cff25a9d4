"""The hooks that a record can name: today's, and those that are known only from the record."""

from collections import defaultdict
from collections.abc import Collection

from simulator.common.events import Event
from simulator.common.javascript import Json
from simulator.configuration.configuration import Configuration
from simulator.configuration.places import Places
from simulator.hooks.selection import Scope, select
from simulator.trace.hooks import Hook, Location


def recorded_hook(event: str, command: str, transcript: str) -> Hook:
    spec, location = {"type": "command", "command": command}, Location(transcript)
    return Hook(f"record:{event}:{command}", event, None, spec, command, "record", location, 1, is_unnamed=not command)


class Roster:
    def __init__(self, today: Configuration | None) -> None:
        self._places = places = today.places if today else None
        self._on: dict[str, list[Hook]] = defaultdict(list)
        self._spelled: dict[str, dict[str, list[Hook]]] = defaultdict(dict)
        for hook in (hook for hook in today.hooks if not hook.off) if today else ():
            # frontmatter-hooks-last-while-the-subagent-runs
            events = ["Stop", "SubagentStop"] if (hook.source, hook.event) == ("agent", "Stop") else [hook.event]
            for event in events:
                self._on[event].append(hook)
                for spelling in _spellings(hook, places):
                    self._spelled[event].setdefault(spelling, []).append(hook)

    def commands(self, event: str) -> Collection[str]:
        return self._spelled[event].keys()

    def usual_spelling(self, event: str, command: str) -> str:
        """As the settings have it. A statusMessage that several commands share names none of them."""
        texts = {hook.text for hook in self._spelled[event].get(command, ())}
        return texts.pop() if len(texts) == 1 else command

    def is_a_command(self, event: str, command: str) -> bool:
        return all(hook.type == "command" for hook in self._spelled[event].get(command, ()))

    def with_command(self, event: str, command: str) -> list[Hook]:
        return [hook for hook in self._spelled[event].get(command, ()) if hook.text == command]

    def matching(self, event: Event, payload: Json, skills: Collection[str] = ()) -> list[Hook]:
        """Those of today's that would run."""
        hooks = self._on[event.name]
        if not hooks or self._places is None or (event.matches and event.matches not in payload):
            return []
        if event.is_about_a_call and "tool_input" not in payload:
            return []
        agents = [payload["agent_type"]] if "agent_type" in payload else []
        return select(hooks, event, payload, Scope(skills, agents), self._places).hooks


def _spellings(hook: Hook, places: Places | None) -> set[str]:
    expanded = hook.quoted.replace("${CLAUDE_PROJECT_DIR}", str(places.project)) if places else hook.quoted
    return {hook.text, hook.quoted, expanded, str(hook.spec.get("statusMessage") or hook.text)}
