"""Steps that the real program cannot be recorded doing, repeatably or at all."""

import json

import pytest

from simulator.common.errors import InputError
from simulator.common.events import END_REASONS, NOTIFICATIONS
from simulator.trace.entries import CallEnded, Context, Fired, Note, NotReached, Prompt, Status
from tests.support import played
from tests.support.sessions import around, fired


def playing(*steps, **session):
    return played(json.dumps({"project": "none", "session": session, "steps": list(steps)}))


def notifications(trace):
    return [event.match for event in fired(trace, "Notification")]


def test_idle_time_adds_up_on_the_simulated_clock_and_notifies_once():
    assert notifications(playing({"user": "go"}, {"wait": 59})) == []
    assert notifications(playing({"user": "go"}, {"wait": 59}, {"wait": 1}, {"wait": 86400})) == ["idle_prompt"]
    assert notifications(playing({"user": "go"}, {"wait": 60}, mode="print")) == []


def test_a_slow_answer_notifies():
    calls = [{"Bash": "make", "wait": 5}, {"Bash": "make", "wait": 6}]
    assert notifications(playing({"user": "go"}, {"tools": calls}, permission_mode="default")) == ["permission_prompt"]


def test_every_notification_type_can_be_reached():
    assert notifications(playing(*({"notify": kind} for kind in NOTIFICATIONS))) == list(NOTIFICATIONS)


def test_url_elicitation():
    call = {"mcp__sso__login": {}, "elicit": {"message": "Sign in", "url": "https://example.test/in"}, "wait": 10}
    trace = playing({"user": "go"}, {"tools": [call]})
    asked, answered = (fired(trace, name)[0].payload for name in ("Elicitation", "ElicitationResult"))
    assert (asked["mode"], asked["url"], answered["action"]) == ("url", "https://example.test/in", "accept")
    assert asked["elicitation_id"] == answered["elicitation_id"]
    assert notifications(trace) == ["elicitation_url_dialog", "elicitation_response", "elicitation_complete"]


def test_every_reason_to_end_can_be_reached():
    typed = playing({"user": "/clear"}, {"user": "/resume"}, {"user": "/logout"}, {"user": "lost"}, {"restart": "new"})
    reasons = [event.match for trace in (typed, playing(mode="print")) for event in fired(trace, "SessionEnd")]
    assert reasons == list(END_REASONS)
    assert [step.text for step in typed.of(NotReached)] == ["lost"]


def test_the_cache_goes_cold_with_time():
    trace = playing({"user": "go"}, {"wait": 5400}, {"restart": "resume"}, {"user": "/model opus"})
    resumed, switch = fired(trace, "SessionStart")[1].payload, fired(trace, "PreModelSwitch")[0].payload
    assert (resumed["seconds_since_last_response"], resumed["prompt_cache_likely_expired"]) == (5400, True)
    assert (switch["prompt_cache_warm"], switch["estimated_cache_write_usd"]) == (False, 0.005)


def test_switches_that_claude_code_makes_fire_only_the_later_event():
    steps = ({"user": "go"}, {"fallback": "claude-opus-4-6"}, {"claude": "Hi"}, {"restart": "resume"})
    trace = playing(*steps, restore_model=True, mode="print")
    switches = [(event.match, event.payload["source"]) for event in fired(trace, "PostModelSwitch")]
    assert switches == [("claude-opus-4-6", "auto"), ("claude-opus-4-6", "resume")]
    assert (fired(trace, "PreModelSwitch"), fired(trace, "Stop")[0].payload["model"]) == ([], "claude-opus-4-6")


def test_a_teammate_is_kept_at_work_and_then_reports_to_the_lead():
    agent = {"Agent": {"description": "d", "prompt": "p", "name": "scout"}, "steps": [{"claude": "A"}, {"claude": "B"}]}
    text = around(
        "test -e seen && exit; touch seen; echo Not yet >&2; exit 2",
        event="TeammateIdle",
        steps=[{"user": "go"}, {"tools": [agent]}],
        session={"permission_mode": "default", "env": {"CLAUDE_CODE_EXPERIMENTAL_AGENT_TEAMS": "1"}},
    )
    trace = played(text)
    own = [event.event for event in trace.of(Fired) if event.payload.get("agent_type") == "scout"]
    assert own == ["SubagentStart", "SubagentStop", "TeammateIdle", "SubagentStop", "TeammateIdle"]
    assert any(told.text.startswith("TeammateIdle hook feedback") for told in trace.of(Context))
    assert ('"result":"B"' in trace.of(Prompt)[1].text, len(fired(trace, "UserPromptSubmit"))) == (True, 1)


@pytest.mark.needs("git")
def test_a_later_guard_sees_a_branch_switch():
    switch = {"Bash": "git switch main", "git": {"switch": "main"}}
    steps = [{"git": {"switch": "topic", "add": ["."], "commit": "-wip", "tag": "v1"}}, {"user": "go"}]
    steps += [{"tools": [switch, {"Bash": "make"}]}]
    trace = played(around("git branch --show-current; git log -1 --format=%s", steps=steps, session={"git": True}))
    assert [event.runs[0].stdout for event in fired(trace, "PreToolUse")] == ["topic\n-wip\n", "main\nstart\n"]
    assert [status.branch for status in trace.of(Status)] == ["main", "topic", "main"]


@pytest.mark.needs("git")
def test_a_git_step_needs_a_repository():
    with pytest.raises(InputError, match="needs a repository"):
        playing({"git": {"switch": "topic"}})


def test_the_mode_can_be_switched_but_not_to_bypass():
    steps = [{"mode": "acceptEdits"}, {"mode": "bypassPermissions"}, {"each": {"Bash": ["touch a", "make"]}}]
    assert [call.verdict for call in playing(*steps, permission_mode="default").of(CallEnded)] == ["allowed", "asked"]


def test_the_rows_of_a_table_do_not_affect_one_another():
    steps = [{"each": {"Bash": ["cd lib", "ls"]}}]
    trace = played(around("""echo '{"continue": false}'""", files={"lib/a": ""}, steps=steps))
    assert [event.payload["cwd"] for event in fired(trace, "PreToolUse")] == [trace.workspace] * 2


def test_a_recorded_result_stands_in_where_the_file_has_changed():
    edit = {"Edit": {"file_path": "gone.py", "old_string": "a", "new_string": "b"}}
    trace = playing({"user": "go"}, {"tools": [edit, edit | {"recorded": {"filePath": "gone.py"}, "output": "Done"}]})
    assert [(call.verdict, call.ran) for call in trace.of(CallEnded)] == [("invalid", False), ("allowed", True)]
    assert fired(trace, "PostToolUse")[0].payload["tool_response"] == {"filePath": "gone.py"}


@pytest.mark.parametrize(
    ("event", "handler", "more"),
    [
        ("FileChanged", {"command": "echo x >> watched"}, [{"write": {"watched": "x"}}]),
        ("Stop", {"command": "echo again >&2; exit 2", "asyncRewake": True}, [{"user": "go"}, {"wait": 60}]),
    ],
)
def test_hooks_that_set_themselves_off_are_stopped_with_a_word(event, handler, more):
    settings = {"hooks": {event: [{"matcher": "watched", "hooks": [{"type": "command", **handler}]}]}}
    trace = played(json.dumps({"project": "none", "files": {".claude/settings.json": settings}, "steps": more}))
    assert "would go on for ever" in trace.of(Note)[-1].text


def test_a_block_past_the_cap_is_not_said_to_send_claude_back():
    session = {"env": {"CLAUDE_CODE_STOP_HOOK_BLOCK_CAP": "1"}}
    first, last = fired(played(around("exit 2", event="Stop", steps=[{"user": "go"}], session=session)), "Stop")
    assert first.summary == "exit 2 sent Claude back to work"
    assert last.summary == "exit 2 blocked, but Claude stops: hooks have sent it back 1 time in a row"
    assert last.runs[0].effects[0].why.startswith("Claude is told why, but stops")


def test_stop_hooks_hear_of_a_scheduled_prompt_until_it_is_deleted():
    create, delete = {"CronCreate": {"cron": "0 9 * * 1", "prompt": "x" * 1003}}, {"CronDelete": {"id": "1"}}
    trace = playing({"user": "a"}, {"tools": [create]}, {"user": "b"}, {"tools": [delete]})
    (cron,), after = (event.payload["session_crons"] for event in fired(trace, "Stop"))
    assert cron == {"id": "1", "schedule": "0 9 * * 1", "recurring": True, "prompt": "x" * 1000 + "… [+3 chars]"}
    assert after == []


def test_a_skill_with_an_empty_name_does_not_take_a_plain_prompt():
    files = {".claude/skills/a/SKILL.md": "---\nname: ''\ndescription: d\n---\nBody"}
    trace = played(json.dumps({"project": "none", "files": files, "steps": [{"user": "hello"}]}))
    assert fired(trace, "UserPromptExpansion") == []
    assert [entry.text for entry in trace.of(Context) if entry.form in ("prompt", "skill")] == ["hello"]


def test_a_skill_that_waits_for_its_paths_says_so():
    files = {".claude/skills/lint/SKILL.md": "---\npaths: src/**/*.py\n---\nLint."}
    steps = [{"user": "go"}, {"tools": [{"Skill": "lint"}]}, {"claude": "ok"}, {"user": "/lint"}]
    trace = played(json.dumps({"project": "none", "files": files, "steps": steps}))
    why = "The skill lint waits until Claude touches a file that fits its paths: src/**/*.py."
    assert [note.text for note in trace.of(Note)].count(why) == 2
