"""An imported session, played again."""

import asyncio

import pytest

from simulator.scenario.load import load_scenario
from simulator.session.options import Options
from simulator.session.player import open_workspace, play
from simulator.sessions import import_transcript
from simulator.trace.entries import CallEnded, Fired
from tests.support import ROOT, on, write_files
from tests.support.transcripts import SAMPLES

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
    imported, skipped = import_transcript(next(day.glob("*.jsonl")))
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
