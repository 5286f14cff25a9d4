"""An imported session, played again."""

import asyncio

import pytest

from simulator.scenario.load import load_scenario
from simulator.session.options import Options
from simulator.session.player import open_workspace, play
from simulator.sessions.importing import import_transcript
from simulator.trace import entries as e
from simulator.trace.entries import CallEnded, Fired
from tests.support import ROOT, on, write_files
from tests.support.transcripts import SAMPLES, Session

DAYS = sorted((ROOT / "tests/fixtures/recorded-days").iterdir())


def played(scenario, **options):
    with open_workspace(scenario, Options(**options)) as workspace:
        return asyncio.run(play(scenario, Options(**options), workspace))


def decisions(trace):
    return [
        (entry.title, entry.decision) if isinstance(entry, Fired) else (entry.tool, entry.verdict, entry.is_error)
        for entry in trace.entries
        if isinstance(entry, CallEnded | Fired)
    ]


@pytest.mark.needs("jq", "python3")
@pytest.mark.parametrize("day", DAYS, ids=lambda day: day.name)
def test_a_recorded_day_gets_the_same_decisions_under_the_same_hooks(day, monkeypatch):
    """The conformance check holds the case's own run to what Claude Code did."""
    monkeypatch.setenv("MARKS", "/dev/null")
    case = load_scenario(ROOT / f"tests/conformance/cases/days/{day.name}.yaml")
    imported, skipped, _ = import_transcript(next(day.glob("*.jsonl")))
    imported.project, imported.files, imported.session.env = "none", case.files, case.session.env
    replayed = decisions(played(imported))
    assert replayed == decisions(played(case))
    assert any(decision[1] == "denied" for decision in replayed)
    assert not skipped


@pytest.mark.parametrize("files", [{}, {"greet.py": "rewritten since\n"}])
def test_an_old_edit_still_reaches_its_hooks(tmp_path, files):
    hooks = on("PreToolUse", "true", matcher="Edit") | on("PostToolUse", "true", matcher="Edit")
    project = write_files(tmp_path, {".claude/settings.json": {"hooks": hooks}, **files})
    trace = played(import_transcript(SAMPLES["plain"]).scenario, project=project)
    before, after = (event for event in trace.of(Fired) if event.runs)
    assert before.payload["tool_input"]["file_path"] == f"{trace.workspace}/greet.py"
    assert after.payload["tool_response"]["newString"] == "Hello"


def test_calls_of_other_releases_and_refused_ones_are_played(session, tmp_path):
    edit = {"file_path": "/old/app/gone.py", "old_string": "a", "new_string": "b"}
    session.call("Edit", edit, "PreToolUse:Edit hook error: no", True)
    session.call("MultiEdit", {"file_path": "/old/app/a"}, "Applied")
    session.call("Grep", {"pattern": "x"}, "a.py")
    session.call("Bash", {"command": "ls", "sandbox": True}, "a.py")
    session.call("Agent", {"description": "d", "prompt": "p", "subagent_type": "retired"}, "Report")
    session.call("TodoWrite", {"todos": []}, "Done")
    trace = played(import_transcript(session.write()).scenario, project=tmp_path)
    assert [(call.ran, call.is_error) for call in trace.of(CallEnded)] == [(True, False)] * 6


def replayed(session, tmp_path):
    (tmp_path / "project").mkdir()
    return played(import_transcript(session.write()).scenario, project=tmp_path / "project")


def test_an_old_task_stays_in_the_foreground_and_in_the_default_mode(tmp_path):
    session = Session(tmp_path / "s.jsonl")
    session.user("Find the bug", version="2.1.22")
    session.use("t", "Task", {"description": "Look", "prompt": "Look for it", "subagent_type": "Explore"})
    use = {"type": "tool_use", "id": "inner", "name": "Bash", "input": {"command": "grep -rn bug src"}}
    session.progress("t", {"type": "assistant", "message": {"id": "x", "content": [use]}})
    session.result("t", "It is in a.py", toolUseResult={"status": "completed", "agentId": "a1"})
    session.claude("It is in a.py.")
    trace = replayed(session, tmp_path)
    assert [prompt.text for prompt in trace.of(e.Prompt)] == ["Find the bug"]
    assert [event.event for event in trace.of(e.Fired)].count("Stop") == 1
    assert [call.tool for call in trace.of(e.CallEnded)] == ["Bash", "Agent"]
    assert trace.of(e.CallEnded)[-1].text == "It is in a.py"
    assert {status.permission_mode for status in trace.of(e.Status)} == {"default"}


def test_calls_that_are_lost_with_a_subagents_file_are_reported(tmp_path):
    session = Session(tmp_path / "s.jsonl")
    session.user("Go")
    response = {"status": "completed", "agentId": "a1", "totalToolUseCount": 3}
    session.call("Task", {"description": "Look", "prompt": "Look"}, "Found", toolUseResult=response)
    assert session.draft().skipped == {"subagents whose own file is missing, with all their calls": 1}


def test_a_call_that_failed_then_keeps_its_error(tmp_path):
    session = Session(tmp_path / "s.jsonl")
    session.user("Go", permissionMode="bypassPermissions")
    failures = [
        (
            "Edit",
            {"file_path": "/old/app/a", "old_string": "x", "new_string": "y"},
            "<tool_use_error>No x</tool_use_error>",
        ),
        ("Glob", {"pattern": "*", "path": "gone"}, "<tool_use_error>Path does not exist</tool_use_error>"),
        ("Read", {"file_path": "/old/app/b"}, "EACCES: permission denied"),
    ]
    for tool, given, error in failures:
        session.call(tool, given, error, is_error=True)
    ended = replayed(session, tmp_path).of(e.CallEnded)
    assert [(call.text, call.ran) for call in ended] == [(error, tool == "Read") for tool, _, error in failures]
