"""What the trace says was made of a hook's output. What Claude Code does with it is in the conformance cases."""

import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from simulator.common.events import EVENTS
from simulator.handlers.answer import Answer
from simulator.hooks import schema
from simulator.hooks.late import merge_late
from simulator.hooks.merge import merge
from simulator.hooks.outcome import Situation
from simulator.hooks.reading import read
from simulator.hooks.schema import SPECIFIC
from simulator.hooks.summary import summarize
from simulator.trace.hooks import Hook, Location

SITUATION = Situation("Label", interactive=True, spill=lambda text: text)


def reading_of(event, answer, name="guard"):
    hook = Hook(name, event, None, {"type": "command", "command": name}, name, "project", Location("s.json"), 1)
    return read(hook, EVENTS[event], answer)


def outcome_of(event, *answers):
    return merge(EVENTS[event], [reading_of(event, answer, f"h{n}") for n, answer in enumerate(answers)], SITUATION)


def says(event="PreToolUse", **fields):
    return Answer(0, json.dumps({"hookSpecificOutput": {"hookEventName": event, **fields}}))


@pytest.mark.parametrize(
    ("event", "answer", "field", "fate", "why", "told"),
    [
        ("PreToolUse", Answer(2, "", "no"), "exit 2", "applied", "denied", ("claude", "person")),
        ("PreToolUse", Answer(1, "", "no"), "exit 1", "applied", "blocks nothing", ("person",)),
        ("PreToolUse", Answer(0, '{"permissionDecision": "deny"}'), "permissionDecision", "ignored", "belongs in", ()),
        ("PreToolUse", Answer(0, '{"decision": "deny"}'), "decision", "ignored", "must be approve or block", ()),
        ("PreToolUse", Answer(0, 'hi\n{"decision": "block"}'), "JSON", "ignored", "not all of stdout", ()),
        ("PreToolUse", says("Stop"), "hookEventName", "ignored", "this event is PreToolUse", ()),
        ("PreToolUse", says(permissionDecision="defer"), "permissionDecision", "ignored", "print mode", ()),
        ("PostToolUse", Answer(0, "lint: bad"), "stdout", "ignored", "debug log", ()),
        (
            "PostToolUse",
            Answer(0, '{"systemMessage": "m"}'),
            "systemMessage",
            "applied",
            "Claude does not",
            ("person",),
        ),
        ("PreCompact", says("PreCompact", additionalContext="x"), "hookSpecificOutput", "ignored", "takes no", ()),
        ("SessionStart", Answer(0, "Branch: main"), "stdout", "applied", "context", ("claude",)),
        ("SessionStart", Answer(0, '{"continue": false}'), "continue", "ignored", "ignores it", ()),
        ("PermissionRequest", Answer(2, "", "no"), "exit 2", "ignored", "cannot be blocked", ()),
        ("Stop", Answer(2, "", "No such file"), "exit 2", "ignored", "missing file", ()),
        ("Stop", Answer(0, '{"terminalSequence": "\\u001b]52;c;x\\u0007"}'), "terminalSequence", "ignored", "52", ()),
    ],
)
def test_each_part_of_an_output_has_its_fate_and_reason(event, answer, field, fate, why, told):
    effect = next(effect for effect in outcome_of(event, answer).readings[0].effects if effect.field == field)
    assert (effect.fate, effect.told) == (fate, told)
    assert why in effect.why


def test_the_loser_is_told_who_overruled_it():
    outcome = outcome_of("PreToolUse", says(permissionDecision="allow"), says(permissionDecision="deny"))
    assert [(effect.fate, effect.why) for effect in outcome.readings[0].effects] == [("overruled", "h1 decided")]
    assert summarize(EVENTS["PreToolUse"], outcome, SITUATION) == "Denied by h1"


VALUES = st.recursive(
    st.none()
    | st.booleans()
    | st.integers()
    | st.text(max_size=3)
    | st.sampled_from(["block", "allow", "deny", "ask"]),
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(st.sampled_from(["behavior", "x"]), inner),
    max_leaves=3,
)


@st.composite
def events_with_answers(draw):
    event = draw(st.sampled_from(sorted(EVENTS)))
    specific = st.dictionaries(st.sampled_from(sorted(schema.SPECIFIC)), VALUES, max_size=2)
    named = specific.map(lambda fields: {"hookSpecificOutput": {"hookEventName": event, **fields}})
    top = st.dictionaries(st.sampled_from(sorted(schema.TOP_LEVEL)), VALUES, max_size=2)
    stdout = st.text() | st.tuples(top, named | st.just({})).map(lambda parts: json.dumps(parts[0] | parts[1]))
    odd = st.sampled_from(['{"reason": "\\ud800"}', '{"a": NaN}', '{"a":' + "[" * 5000 + "]" * 5000 + "}", "{}\n5\n{}"])
    answers = st.builds(Answer, st.sampled_from([0, 0, 1, 2, 127]), stdout | odd, st.text(max_size=5))
    return event, draw(st.lists(answers, min_size=1, max_size=3))


@given(events_with_answers())
def test_any_output_is_survived_and_only_a_blockable_event_is_blocked(drawn):
    event, answers = drawn
    outcome = outcome_of(event, *answers)
    assert summarize(EVENTS[event], outcome, SITUATION).encode()
    assert not outcome.blocked or EVENTS[event].block.counts
    if EVENTS[event].block.counts and any(answer.exit_code == 2 for answer in answers):
        assert outcome.blocked
    late, _ = merge_late(reading_of(event, answers[0]), SITUATION)
    assert (late.decision, late.sequences) == (None, [])


@given(events_with_answers())
def test_merging_leaves_its_readings_as_they_were(drawn):
    event, answers = drawn
    readings = [reading_of(event, answer) for answer in answers]
    assert merge(EVENTS[event], readings, SITUATION) == merge(EVENTS[event], readings, SITUATION)
    merge_late(readings[0], SITUATION)
    assert readings == [reading_of(event, answer) for answer in answers]


def test_every_output_field_of_an_event_has_a_type():
    fields = {field for event in EVENTS.values() for field in (*event.fields, *event.unused_fields)}
    assert fields <= SPECIFIC.keys(), "List it in hooks/schema.py."
