"""Turns that do not end at Stop: hooks keep waking Claude, or the process is terminated."""

import json

from simulator.trace.entries import Fired, Note, Prompt
from tests.support import on, played


def test_a_loop_that_multiplies_is_cut_short_after_a_few_turns_and_then_at_once():
    stop = on("Stop", "exit 2")["Stop"] + on("Stop", "echo again >&2; exit 2", asyncRewake=True)["Stop"]
    steps = [{"user": "one"}, {"user": "two"}]
    files = {".claude/settings.json": {"hooks": {"Stop": stop}}}
    trace = played(json.dumps({"project": "none", "files": files, "steps": steps}))
    assert [prompt.origin for prompt in trace.of(Prompt)] == ["person", "hook", "hook", "hook", "person", "hook"]
    assert sum("for ever" in note.text for note in trace.of(Note)) == 2
    assert all(run.seconds >= 0 for event in trace.of(Fired) for run in event.runs)


def test_a_stop_hook_misses_a_termination():
    steps = [{"user": "go"}, {"tools": [{"Bash": "sleep 100", "interrupt": "terminate"}]}]
    files = {".claude/settings.json": {"hooks": on("Stop", "true") | on("SessionEnd", "true")}}
    trace = played(json.dumps({"project": "none", "session": {"mode": "print"}, "files": files, "steps": steps}))
    assert [event.event for event in trace.of(Fired) if event.runs] == ["SessionEnd"]
