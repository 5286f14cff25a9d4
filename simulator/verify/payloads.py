"""The part of each event's payload that must agree."""

import copy
import re

from simulator.common.javascript import Json
from simulator.verify.observation import markers

PROSE = "<prose>"  # Claude Code's own words, of which only the markers are compared
# Keys of a tool's response that are the client's own bookkeeping.
_INTERNAL = re.compile(
    "harness|adviceNotes|toolsUsed|toolStats|canContinueAgent|canReadOutputFile|noOutputExpected|exitMeaning"
    "|returnCodeInterpretation|contentNotInModelContext|totalMatches|countIsComplete|totalFiles"
)


def essentials(events: list[Json], with_suggestions: bool) -> list[Json]:
    """`permission_suggestions` are heuristics, so they are compared only on request."""
    api_errors = {event.get("last_assistant_message") for event in events if event["hook_event_name"] == "StopFailure"}
    kept = [e for e in events if e["hook_event_name"] != "MessageDisplay" or e.get("delta") not in api_errors]
    return [_essential(copy.deepcopy(event), with_suggestions) for event in kept]


def _essential(event: Json, with_suggestions: bool) -> Json:
    if not with_suggestions:
        event.pop("permission_suggestions", None)
    if "mcp_server" in event:
        event["mcp_server"]["source"] = PROSE
    if isinstance(response := event.get("tool_response"), dict):
        event["tool_response"] = {key: item for key, item in response.items() if not _INTERNAL.match(key)}
        if event.get("tool_name") in ("EnterWorktree", "ExitWorktree"):
            event["tool_response"]["message"] = PROSE
    if str(event.get("prompt")).startswith("<task-notification>"):
        event["prompt"] = _gist("<task-notification>", event["prompt"])
    for call in event.get("tool_calls", []):
        call["tool_response"] = _gist(PROSE, call.get("tool_response"))
    if event["hook_event_name"] == "StopFailure":
        event |= dict.fromkeys(event.keys() & {"last_assistant_message", "error_details"}, PROSE)
    if event["hook_event_name"] == "PostToolUseFailure":
        status = re.match(r"Exit code \d+", event["error"])
        event["error"] = _gist(status.group() if status else PROSE, event["error"])
    return event


def _gist(head: str, value: object) -> str:
    return " ".join([head, *markers(value)])
