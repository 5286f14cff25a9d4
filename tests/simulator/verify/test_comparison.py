import copy
import json

import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

from simulator.verify.comparison import compare
from simulator.verify.hook_words import spoken_lines
from simulator.verify.observation import UNORDERED, Observation, normalized
from simulator.verify.recording import abridged, dump_recording, read_recording
from simulator.workspace.workspace import Workspace
from tests.support import ROOT

CASES = sorted((ROOT / "tests/conformance/cases").glob("*/*.yaml"))


def event(name, command=None, **fields):
    call = {"tool_name": "Bash", "tool_input": {"command": command}} if command else {}
    return {"session_id": "s", "hook_event_name": name, **call, **fields}


def seen(*events, told=(), **more):
    added = [item if isinstance(item, dict) else {"text": item} for item in told]
    return Observation(list(events), [], [{"agent": None, "added": added}], **more)


def said(real, simulated, phrases=()):
    return [str(difference) for difference in compare(real, simulated, phrases)]


def test_a_missing_event_is_one_difference_and_shifts_nothing():
    start, ask, end = event("PreToolUse", "ls"), event("PermissionRequest", "ls"), event("Stop")
    assert said(seen(start, ask, end), seen(start, end)) == [
        "PermissionRequest for Bash(ls): Claude Code fires it; hooksim does not"
    ]


def test_a_field_is_named_with_both_values():
    assert said(seen(event("Stop", effort={"level": "high"}, new=1)), seen(event("Stop", effort={"level": "low"}))) == [
        'The field effort.level of Stop: Claude Code sends "high"; hooksim sends "low"',
        "The field new of Stop: Claude Code sends 1; hooksim leaves it out",
    ]


def test_order_counts_only_where_claude_code_waits():
    ordered, loose = [event("Setup"), event("SessionStart")], [event("Notification"), event("CwdChanged")]
    assert any("at another point" in text for text in said(seen(*ordered), seen(*ordered[::-1])))
    assert said(seen(*loose), seen(*loose[::-1])) == []


def test_a_hooks_text_is_compared_without_markers():
    wrapped = "<system-reminder>\nSessionStart:startup hook success: on {}\n</system-reminder>"
    own_prose = "<system-reminder>Today is Monday.</system-reminder>"
    assert said(seen(told=[own_prose, wrapped.format("main")]), seen(told=[wrapped.format("main")])) == []
    assert said(seen(told=[wrapped.format("main")]), seen(told=[wrapped.format("topic")])) == [
        'What Claude is told before reply 1: Claude Code says "SessionStart:startup hook success: on main"; '
        'hooksim says "SessionStart:startup hook success: on topic"'
    ]


def test_text_with_no_label_is_followed_by_what_the_hook_printed():
    output = {"hookEventName": "PermissionRequest", "decision": {"behavior": "deny", "message": "Not on Fridays"}}
    phrases = list(spoken_lines(json.dumps({"hookSpecificOutput": output})))
    assert phrases == ["Not on Fridays"]
    results = [seen(told=[{"text": text, "is_error": True}]) for text in ("No. Not on Fridays", "Not on Fridays", "No")]
    assert said(results[0], results[1], phrases) == []
    assert said(results[0], results[2], phrases) == [
        'What Claude is told before reply 1: Claude Code says "Not on Fridays"; hooksim does not'
    ]


def test_a_result_that_is_an_error_on_one_side_only():
    results = [seen(told=[{"text": "", "is_error": is_error}]) for is_error in (True, False)]
    assert "as an error; hooksim gives the tool's result as a success" in said(*results)[0]


@pytest.mark.parametrize("part", ["marks", "shown", "terminal"])
def test_how_often_a_line_is_there_counts(part):
    once, twice = seen(), seen()
    setattr(once, part, ["MK_A"])
    setattr(twice, part, ["MK_A", "MK_A"])
    assert '"MK_A" 2 times' in said(twice, once)[0]


def test_paths_ids_and_the_order_of_overlapping_calls_are_normalized():
    def session(ids, order):
        with Workspace.create(None) as workspace:
            calls = [event("PreToolUse", f"cat {workspace.root}/{n}", tool_use_id=ids + n) for n in order]
            return normalized(seen(*calls, event("Stop", session_id=ids)), workspace)

    assert session("x", "ab") == session("y", "ba")
    assert session("x", "ab") != session("x", "ac")


@given(st.sampled_from(CASES), st.data())
def test_any_change_to_a_recordings_events_is_found(case, data):
    recording = read_recording(case)
    assume(recording.events and not any(e["hook_event_name"] == "StopFailure" for e in recording.events))
    assert compare(recording, recording) == []
    changed = copy.deepcopy(recording)
    one, other = (data.draw(st.integers(0, len(changed.events) - 1)) for _ in range(2))
    events = changed.events
    change = data.draw(st.sampled_from(["drop", "repeat", "field", "swap"]))
    if change == "drop":
        del events[one]
    elif change == "repeat":
        events.insert(other, events[one])
    elif change == "field":
        del events[one][data.draw(st.sampled_from(["cwd", "session_id", "transcript_path"]))]
    else:
        names = {events[one]["hook_event_name"], events[other]["hook_event_name"]}
        assume(len(names) == 2 and not names & UNORDERED)
        events[one], events[other] = events[other], events[one]
    assert compare(recording, changed)
    assert compare(changed, recording)


def test_a_recording_is_written_as_it_was_read():
    for case in CASES:
        text = case.with_suffix(".json").read_text()
        assert dump_recording(read_recording(case), json.loads(text)["claude_code"]) == text


def test_a_recording_keeps_the_markers_of_a_long_text_and_none_of_the_clients_prose():
    long = "Stop hook feedback: " + "x" * 1000 + " MK_END"
    [request] = abridged(seen(told=["You are an assistant.", long])).requests
    assert request["added"] == [{"text": long[:200] + " … MK_END"}]
