import pytest

from simulator.common.errors import InputError
from simulator.trace.entries import Answered, CallEnded, Fired, Note, NotReached
from tests.support import played, scenario_from


def test_after_sigterm_nothing_is_reached_until_a_restart():
    trace = played("""
        project: none
        session: {permission_mode: bypassPermissions}
        steps:
          - user: go
          - tools: [{Bash: make, interrupt: terminate, writes: {half.o: x}, expect: {files: {half.o: x}}}, {Bash: rm a}]
          - claude: Built.
          - user: Are you there?
          - restart: new
    """)
    assert [(call.verdict, call.ran) for call in trace.of(CallEnded)] == [("allowed", True), ("skipped", False)]
    assert {step.text for step in trace.of(NotReached)} == {"Built.", "Are you there?"}
    assert [event.event for event in trace.of(Fired)][-4:] == ["PreToolUse", "SessionEnd", "SessionStart", "SessionEnd"]
    assert not trace.failures()


def test_a_call_that_is_refused_is_not_interrupted():
    trace = played("""
        project: none
        files: {.claude/settings.json: {permissions: {deny: [Bash(make)]}}}
        steps: [user: go, tools: [{Bash: make, interrupt: true}]]
    """)
    events = [event.event for event in trace.of(Fired)]
    assert "Stop" in events
    assert "Interrupt" not in events


def test_always_is_a_plain_yes_where_only_managed_rules_count():
    trace = played("""
        project: none
        managed: {allowManagedPermissionRulesOnly: true}
        session: {permission_mode: default}
        steps:
          - user: go
          - tools: [{Bash: npm test, answer: always}, {Bash: npm test, expect: asked}]
        expect: {files: {.claude/settings.local.json: null}}
    """)
    assert not trace.failures()
    assert [question.answer for question in trace.of(Answered)] == ["allow", "allow"]
    assert any("does not offer" in note.text for note in trace.of(Note))


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("steps: [tools: [{Read: a, interrupt: esc}]]", "runs long enough"),
        ("steps: [tools: [{Bash: {command: ls, run_in_background: true}, interrupt: esc}]]", "runs long enough"),
        ("steps: [tools: [{Agent: {prompt: a}, steps: [interrupt: esc]}]]", "only in the main conversation"),
        ("steps: [interrupt: kill]", "terminate"),
        ("steps: [{claude: Hi, interrupt: esc}]", "steps of their own"),
        ("steps: [{user: /exit, answer: always}]", "deny"),
        ("session: {permission_host: true}\nsteps: []", "add `mode: print`"),
    ],
)
def test_what_cannot_happen_is_refused(text, cause):
    with pytest.raises(InputError, match=cause):
        scenario_from(text)
