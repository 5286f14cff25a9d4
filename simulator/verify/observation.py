"""What was seen of one session, and the form of it in which two sessions can be compared."""

import json
import re
from collections.abc import Iterable
from typing import Any

from msgspec import Struct, to_builtins

from simulator.common.events import EVENTS
from simulator.common.javascript import Json
from simulator.session.context.transcript import folder_name
from simulator.workspace.workspace import Workspace

MARKER = re.compile(r"MK_[A-Z0-9_]+")
SEQUENCE = re.compile(r"\x1b\][^\x07\x1b]*(?:\x07|\x1b\\)|\x07")
_UUID = re.compile(r"[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}")
_AGENT = re.compile(r"<agent\d+>")
_OF_A_CALL = {
    *("PreToolUse", "PermissionRequest", "PermissionDenied", "PostToolUse", "PostToolUseFailure"),
    *("Elicitation", "ElicitationResult"),
}
# Claude Code does not wait for these, so their place in the order is not compared.
UNORDERED = {event.name for event in EVENTS.values() if not event.is_awaited}
# These differ from run to run, so only their presence and type are compared.
_VOLATILE = {
    *("prompt_id", "transcript_path", "agent_transcript_path", "scratchpad_dir", "tool_use_id", "agent_id", "agentId"),
    *("turn_id", "message_id", "duration_ms", "durationMs", "totalDurationMs", "totalTokens", "usage", "toolStats"),
    *("context_tokens", "estimated_cache_write_usd", "seconds_since_last_response", "outputFile", "id"),
    *("elicitation_id", "backgroundTaskId", "backgroundOutputPath"),
}
_TYPES: dict[type, str] = {str: "<string>", int: "<number>", float: "<number>", dict: "<object>"}


class Observation(Struct):
    events: list[Json]  # the payloads that the tap got
    marks: list[str]
    # For each, the `agent` and what it `added`: items with `text`, and `is_error` in a result. Except in a recording,
    # also `after` how many events it was made, and the paths of the `calls` in its reply.
    requests: list[Json]
    shown: list[str] | None = None  # the markers on the screen; print mode has none
    terminal: list[str] | None = None  # each hook's sequences, as they were written
    calls: dict[str, str] = {}  # for each tool_use_id, the call's path in the scenario

    def call_of_each_event(self) -> list[str | None]:
        """Its path. An event with no id of a call is about the latest with that input, or else the latest of all."""
        paths, latest = [], dict[object, str | None]()
        for event in self.events:
            thread, path = event.get("agent_id"), None
            asked = thread, json.dumps([event.get("tool_name"), event.get("tool_input")], sort_keys=True)
            if "tool_use_id" in event:
                path = self.calls.get(event["tool_use_id"])
                if event["hook_event_name"] == "PreToolUse":
                    latest[asked] = latest[thread] = path
            elif event["hook_event_name"] in _OF_A_CALL:
                path = latest.get(asked) or latest.get(thread)
            paths.append(path)
        return paths

    def ending(self, path: str) -> Json | None:
        """The event that a call's result came in, if it ran."""
        ends = (event for event in self.events if event["hook_event_name"].startswith("PostToolUse"))
        return next((event for event in ends if self.calls.get(event["tool_use_id"]) == path), None)


def markers(value: Any) -> list[str]:
    """A marker is a word such as MK_REASON, which a recorded case's hook prints so that its text can be followed."""
    return sorted(set(MARKER.findall(json.dumps(value))))


def marked_sequences(runs: Iterable[str]) -> list[str]:
    return sorted(sequence for run in runs if MARKER.search(run) for sequence in SEQUENCE.findall(run))


def without_places(text: str, workspace: Workspace) -> str:
    places = {workspace.root: "<project>", workspace.home: "<home>", workspace.base: "<workspace>"}
    for path, name in places.items():
        for form in (str(path), json.dumps(str(path))[1:-1]):
            text = text.replace(form, name)
    return text.replace(folder_name(workspace.root), "<project-name>")


def without_ids(text: str) -> str:
    return _UUID.sub("<uuid>", _AGENT.sub("<agent>", text))


def normalized(raw: Observation, workspace: Workspace) -> Observation:
    """Without what differs by chance: paths, ids, times, and the order of what happens at once."""
    text = without_places(json.dumps(to_builtins(raw)), workspace)
    agents = {event["agent_id"] for event in raw.events if len(event.get("agent_id", "")) > 7}
    for number, agent in enumerate(agents):  # an agent's id is also part of its worktree's name
        text = text.replace(agent, f"<agent{number}>")
    seen = Observation(**json.loads(text))
    sessions: dict[str, str] = {}
    for event in seen.events:
        event["session_id"] = sessions.setdefault(event["session_id"], f"<s{len(sessions) + 1}>")
    seen.events = [_by_type(event) for event in _in_order(seen.events)]
    seen.requests.sort(key=lambda request: request["agent"] or "")
    seen = Observation(**json.loads(without_ids(json.dumps(to_builtins(seen)))))
    seen.marks.sort()
    return seen


def _in_order(events: list[Json]) -> list[Json]:
    """The main thread, then each subagent, then the events that nothing waits for."""
    threads: dict[str | None, list[Json]] = {}
    for event in events:
        if event["hook_event_name"] not in UNORDERED:
            threads.setdefault(event.get("agent_id"), []).append(event)
    ordered = sorted(threads.values(), key=lambda own: own[0].get("agent_type", "") if "agent_id" in own[0] else "")
    loose = [event for event in events if event["hook_event_name"] in UNORDERED]
    loose.sort(key=lambda event: (event["hook_event_name"], json.dumps(_by_type(event), sort_keys=True)))
    return [event for thread in ordered for event in _call_by_call(thread)] + loose


def _call_by_call(events: list[Json]) -> list[Json]:
    """The calls of a batch may overlap, so they are sorted by what they first asked for."""
    keys: list[tuple[int, str]] = []
    calls: dict[str, str] = {}
    batch, latest = 0, None
    for event in events:
        asked = json.dumps([event.get("tool_name"), event.get("tool_input")], sort_keys=True)
        if event["hook_event_name"] not in _OF_A_CALL:
            keys.append((batch + 1, ""))
            batch += 2
        elif "tool_use_id" in event:
            latest = calls.setdefault(event["tool_use_id"], asked)
            keys.append((batch, latest))
        else:
            keys.append((batch, asked if asked in calls.values() else latest or asked))
    return [event for _, event in sorted(zip(keys, events, strict=True), key=lambda pair: pair[0])]


def _by_type(value: Any) -> Any:
    if isinstance(value, list):
        return [_by_type(item) for item in value]
    if isinstance(value, dict):
        return {
            key: _TYPES.get(type(item), item) if key in _VOLATILE else _by_type(item) for key, item in value.items()
        }
    return value
