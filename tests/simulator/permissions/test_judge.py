"""What the tables of verdicts do not reach: other tools, the input's other parameters, and the project's real path."""

import json

import pytest

from simulator.trace.entries import CallEnded
from tests.support import played, write_files

SANDBOX = {"enabled": True, "autoAllowBashIfSandboxed": True}
UNSANDBOXED = {"Bash": {"command": "make", "dangerouslyDisableSandbox": True}}


def verdicts(settings, *calls, **session):
    scenario = {
        "project": "none",
        "session": {"mode": "print", **session},
        "files": {".claude/settings.json": settings},
        "steps": [{"user": "go"}, *({"tools": [call]} for call in calls)],
    }
    return [call.verdict for call in played(json.dumps(scenario)).of(CallEnded)]


def monitor(command):
    return {"Monitor": {"command": command, "description": "watch"}}


def test_monitor_is_judged_by_the_rules_for_bash():
    rules = {"allow": ["Bash(make *)"], "ask": ["Bash(git push *)"], "deny": ["Read(.env)"]}
    calls = map(monitor, ["ls", "make", "cargo test", "git push", "tail -f .env"])
    assert verdicts({"permissions": rules}, *calls) == ["allowed", "allowed", "asked", "asked", "denied"]


def test_a_rule_for_all_of_monitor_allows_it_but_a_pattern_for_it_is_not_tried():
    rules = {"allow": ["Monitor"], "deny": ["Monitor(git push)"]}
    assert verdicts({"permissions": rules}, monitor("git push"), {"Bash": "git push"}) == ["allowed", "asked"]


def test_powershell_rules_see_aliases_any_case_and_each_command():
    rules = {"allow": ["PowerShell(git *)"], "deny": ["PowerShell(Remove-Item *)"]}
    calls = ({"PowerShell": {"command": text}} for text in ["git add a; RM b", "git commit -m 'a; rm b'", "git a | b"])
    found = verdicts({"permissions": rules}, *calls, env={"CLAUDE_CODE_USE_POWERSHELL_TOOL": "1"})
    assert found == ["denied", "allowed", "asked"]


def test_a_deny_rule_can_name_a_parameter_of_bash():
    rules = {"deny": ["Bash(run_in_background:true)", "Bash(command:ls)"]}
    calls = {"Bash": {"command": "ls", "run_in_background": True}}, {"Bash": "ls"}
    assert verdicts({"permissions": rules}, *calls) == ["denied", "allowed"]


@pytest.mark.parametrize(
    ("sandbox", "call", "verdict"),
    [
        (SANDBOX, {"Bash": "make"}, "allowed"),
        (SANDBOX, monitor("make"), "allowed"),
        ({"enabled": True}, {"Bash": "make"}, "asked"),
        (SANDBOX | {"enabled": False}, {"Bash": "make"}, "asked"),
        (SANDBOX | {"excludedCommands": ["make:*"]}, {"Bash": "make all"}, "asked"),
        (SANDBOX, UNSANDBOXED, "asked"),
        (SANDBOX | {"allowUnsandboxedCommands": False}, UNSANDBOXED, "allowed"),
    ],
)
def test_the_sandbox_allows_only_what_would_run_in_it(sandbox, call, verdict):
    assert verdicts({"sandbox": sandbox}, call) == [verdict]


def test_a_rule_from_the_root_is_tried_against_the_real_project_and_not_its_copy(tmp_path):
    project = write_files(tmp_path / "code/app", {"a.txt": "a"})
    write_files(project, {".claude/settings.json": {"permissions": {"deny": [f"Read(/{project.parent}/**)"]}}})
    trace = played("steps: [{user: go}, {tools: [{Read: a.txt}]}, {tools: [{Bash: cat a.txt}]}]", project=project)
    assert [call.verdict for call in trace.of(CallEnded)] == ["denied", "denied"]
