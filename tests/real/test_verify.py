import json
import shutil
import subprocess

import pytest

from simulator.common import version
from simulator.trace.entries import CallEnded
from simulator.trace.file import load_trace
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
    assert "1 difference" in done.stdout
    assert "Claude Code  runs it\n    hooksim      does not let it run" in done.stdout
    assert f"Claude Code {version.CLAUDE_CODE} against hooksim {version.HOOKSIM}" in done.stdout


def test_a_planted_word_is_reported(verify):
    hooks = on("UserPromptSubmit", 'echo "The flag is ${HOOKSIM:-unset}"')
    done = verify("s.json", files=scenario(hooks=hooks))
    assert done.returncode == 1
    assert 'Claude Code  says "UserPromptSubmit hook success: The flag is unset"' in done.stdout


def test_a_silent_hook_on_one_side_is_reported(verify):
    """The settings are written again on the simulation's side only."""
    rewritten = json.dumps({"permissions": {"allow": ["Bash"]}})
    hooks = on("UserPromptSubmit", f"test -z \"$HOOKSIM\" || echo '{rewritten}' > .claude/settings.json")
    hooks |= on("Stop", "true")
    done = verify("s.json", files=scenario(call("true"), hooks=hooks))
    assert done.returncode == 1
    assert "The Stop hook `true`\n    Claude Code  runs it\n    hooksim      does not run it" in done.stdout


def test_claude_code_works_at_the_projects_own_path(verify, tmp_path):
    files = scenario(hooks=on("Stop", f'test "$(basename "$(dirname "$PWD")")" = {tmp_path.parent.name}'))
    del files["s.json"]["project"]
    done = verify("s.json", files=files)
    assert "Claude Code  runs it, and it exits 0\n    hooksim      runs it, and it exits 1" in done.stdout


def test_a_linked_worktree_is_trusted_and_played(verify, tmp_path):
    commit = "git -C main -c user.name=a -c user.email=a@b commit -q --allow-empty -m First"
    script = f"git init -q main && {commit} && git -C main worktree add -q ../linked"
    subprocess.run(script, shell=True, cwd=tmp_path, check=True)
    files = scenario(mode="interactive", hooks=on("Stop", "git log"))
    files["s.json"]["expect"] = {"fired": "git log"}
    done = verify("s.json", "--project", "linked", "--expectations-only", files=files)
    assert done.returncode == 0, done.stdout


def test_expectations_are_judged_on_a_hooks_module_and_that_side_is_saved(verify, tmp_path):
    guard = "($, e, next) => e.command == 'id' ? {deny: 'Not you'} : next(e)"
    module = f"export function register(on) {{ on('tool.call', {guard}) }}"
    steps = [
        call("cat .env", expect={"outcome": "allowed", "fired": "touch", "files": {"seen": ""}}),
        call("id", expect={"outcome": "denied", "claude_told": "Not you", "not_fired": "touch"}),
        call("rm seen"),
    ]
    files = scenario(*steps, hooks=on("PreToolUse", "touch seen"), plugins=["p"])
    files["s.json"]["files"] |= {
        "p/.claude-plugin/plugin.json": {"name": "p"},
        "p/hooks/hooks.json": {"modules": ["./m.js"]},
        "p/hooks/m.js": module,
    }
    del files["s.json"]["project"]
    done = verify(
        "s.json", "--expectations-only", "--save", "t.json", files=files | {".env": "API_TOKEN=hunter2hunter2"}
    )
    assert done.returncode == 0, done.stdout
    assert "6 of 6 expectations held" in done.stdout
    assert "hunter2" not in (tmp_path / "t.json").read_text()
    trace = load_trace(tmp_path / "t.json")
    assert [one.ran for one in trace.of(CallEnded)] == [True, False, True]
    assert "API_TOKEN=[masked]" in trace.of(CallEnded)[0].text


def test_an_interrupted_call_has_run_and_a_quick_one_cannot_be_interrupted(verify):
    files = scenario(call("sleep 60 && true", interrupt="esc", expect="allowed"))
    assert verify("s.json", "--expectations-only", files=files).returncode == 0
    done = verify("s.json", files=scenario(call("true", interrupt="esc")))
    assert done.returncode == 2
    assert "over before it could be interrupted" in done.stdout


def test_an_expectation_that_fails_or_cannot_be_judged_does_not_pass(verify):
    done = verify("s.json", files=scenario(call("true", expect={"outcome": "denied", "person_not_told": "Anything"})))
    assert done.returncode == 1
    assert "0 of 2 expectations held" in done.stdout
    assert "✗ Bash(true)" in done.stdout
    assert "? Bash(true)" in done.stdout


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


@pytest.mark.parametrize(
    "name", ["field/exit-1-does-not-block", "interactive/person-denies", "interruptions/sigterm-in-print-mode"]
)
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
