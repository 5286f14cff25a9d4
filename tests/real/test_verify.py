import json
import shutil

import pytest

from simulator.common import version
from simulator.verify import record
from simulator.verify.program import find_program
from simulator.verify.recording import CASE_PATH
from tests.support import ROOT, on

BOTH_MODES = pytest.mark.parametrize("mode", ["print", "interactive"])


def scenario(*steps, hooks=None, mode="print", **session):
    settings = {"hooks": hooks or {}, "permissions": {"allow": ["Bash"]}}
    session |= {"mode": mode, "permission_mode": "default"}
    files = {".claude/settings.json": settings}
    return {"s.json": {"project": "none", "session": session, "files": files, "steps": [{"user": "Go"}, *steps]}}


def call(command, **more):
    return {"tools": [{"Bash": command, **more}]}


@BOTH_MODES
def test_a_planted_decision_is_reported(verify, mode):
    """Only the simulation sets HOOKSIM."""
    guard = on("PreToolUse", 'test -z "$HOOKSIM" || { echo Only when simulated >&2; exit 2; }')
    done = verify("s.json", files=scenario(call("echo hi", output="hi"), hooks=guard, mode=mode))
    assert done.returncode == 1
    assert "What becomes of Bash(echo hi)" in done.stdout
    assert "Claude Code  runs it\n    hooksim      does not let it run" in done.stdout
    assert f"Claude Code {version.CLAUDE_CODE} against hooksim {version.HOOKSIM}" in done.stdout


def test_a_planted_word_is_reported(verify):
    hooks = on("UserPromptSubmit", 'echo "The flag is ${HOOKSIM:-unset}"')
    done = verify("s.json", files=scenario(hooks=hooks))
    assert done.returncode == 1
    assert 'Claude Code  says "UserPromptSubmit hook success: The flag is unset"' in done.stdout


def test_a_program_that_behaves_otherwise_is_reported(verify, claude):
    program = find_program(str(claude), CASE_PATH).file
    wrapper = {"other": f'#!/bin/sh\nCLAUDE_CODE_EFFORT_LEVEL=low exec {program} "$@"\n'}
    done = verify("s.json", "--claude", "./other", files=scenario() | wrapper)
    assert done.returncode == 1
    assert 'The field effort.level of Stop\n    Claude Code  sends "low"' in done.stdout


def test_a_command_that_gives_something_else_is_nobodys_fault(verify):
    steps = call("no-such-program", output="12 passing"), call("touch made")
    hooks = on("Stop", "test -e made || echo '{\"continue\": false}'") | on("PostToolUseFailure", "ls >&2; exit 2")
    done = verify("s.json", files=scenario(*steps, hooks=hooks))
    assert done.returncode == 0, done.stdout
    assert 'scripted  gives "12 passing"\n      real      exits 127' in done.stdout
    assert "real      changes made" in done.stdout


def test_a_clock_in_a_hooks_text_is_not_a_difference(verify):
    done = verify("s.json", files=scenario(hooks=on("SessionStart", 'echo "It is now $(date +%s%N)"')))
    assert done.returncode == 0, done.stdout
    assert "Not counted" in done.stdout


def test_both_sides_find_the_users_programs_and_settings(verify):
    files = {
        "bin/my-guard": "#!/bin/sh\necho Refused here >&2; exit 2",
        "more.json": {"hooks": on("PreToolUse", "my-guard")},
    }
    done = verify("s.json", "--settings", "more.json", files=scenario(call("echo hi")) | files)
    assert done.returncode == 0, done.stdout
    assert "could not" not in done.stdout
    assert "Real results" not in done.stdout  # so the call did not run


@BOTH_MODES
def test_modes_git_tables_and_restarts_are_played(verify, mode):
    steps = [
        {"each": {"Bash": ["true", "false"]}},
        {"mode": "acceptEdits"},
        {"git": {"switch": "topic"}},
        {"user": "Again"},
        {"restart": "new"},
        {"user": "Once more"},
    ]
    hooks = on("UserPromptSubmit", 'echo "On the branch $(git branch --show-current)"')
    done = verify("s.json", files=scenario(*steps, hooks=hooks, mode=mode, git=True))
    assert done.returncode == 0, done.stdout
    assert "2 calls and 6 requests" in done.stdout


@pytest.mark.parametrize("name", ["field/exit-1-does-not-block", "interactive/person-denies"])
def test_a_case_is_recorded_as_it_was(claude, tmp_path, name):
    original = ROOT / f"tests/conformance/cases/{name}.yaml"
    case = tmp_path / original.name
    shutil.copy(original, case)
    assert record.record(case, find_program(str(claude), CASE_PATH), 1, None) == []
    assert case.with_suffix(".json").read_text() == original.with_suffix(".json").read_text()


def test_a_case_must_script_what_its_commands_give(claude, tmp_path):
    case = tmp_path / "case.yaml"
    case.write_text(json.dumps(scenario(call("echo a", output="b"))["s.json"]))
    with pytest.raises(record.Unplayable, match='gives "a"'):
        record.record(case, find_program(str(claude), CASE_PATH), 1, None)
    assert not case.with_suffix(".json").exists()
