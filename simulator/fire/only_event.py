"""The driver of `hooksim fire`: hooks run at one firing of one event, and are muted at all other times."""

from typing import Any

from simulator.common.errors import InputError
from simulator.common.events import Event
from simulator.common.javascript import Json
from simulator.configuration.document import as_object
from simulator.hooks.selection import match_value
from simulator.session.driver import Driver

# What hooksim itself reads from a payload, to select a hook and to start it.
_TEXT_FIELDS = ("session_id", "cwd", "transcript_path", "agent_transcript_path", "agent_type", "tool_name")


class OnlyEvent(Driver):
    def __init__(self, event: str, match: str | None, overrides: Json) -> None:
        """It is the event's first firing with this match value, if there is one, whose payload gets the overrides."""
        self.event, self.match, self._overrides = event, match, overrides
        self._has_fired = False

    def intercept(self, event: Event, payload: Json) -> Json | None:
        if event.name == self.event and not self._has_fired and self.match in (None, match_value(event, payload)):
            self._has_fired = True
            return _usable(_overridden(payload, self._overrides))
        sets_it_up = (event.name, self.event) == ("WorktreeCreate", "WorktreeRemove")
        return payload if sets_it_up else None

    def insists_on(self, event: str) -> bool:
        return event == self.event


def _overridden(value: Any, override: Any) -> Any:
    if not (isinstance(value, dict) and isinstance(override, dict)):
        return override
    return value | {key: _overridden(value.get(key), item) for key, item in override.items()}


def _usable(payload: Json) -> Json:
    """Any other field may be given a wrong type, to see what a hook makes of that."""
    for name in _TEXT_FIELDS:
        if not isinstance(payload.get(name, ""), str):
            raise InputError(f"--set: {name} must be text, as in {name}='\"1\"'")
    if not isinstance(payload.get("tool_input", {}), dict):
        raise InputError("--set: tool_input must be an object, as in tool_input.command=ls")
    if "effort" in payload and not isinstance(as_object(payload["effort"]).get("level"), str):
        raise InputError("--set: effort must be an object with a level, as in effort.level=high")
    return payload
