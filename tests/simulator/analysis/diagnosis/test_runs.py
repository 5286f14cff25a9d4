"""What only a run shows, and how findings follow a trace."""

import json
import shutil

import pytest

from simulator.analysis.diagnosis import Diagnoser, diagnose
from simulator.scenario.stock.reaching import steps_reaching
from simulator.trace.entries import Configured, Fired
from simulator.trace.file import dump_trace, load_trace
from tests.support import on, played, write_files
from tests.support.checking import GUARD, SETTINGS, policy, printing, specific

DENY = specific("PreToolUse", permissionDecision="deny", permissionDecisionReason="No")


def trace_of(event, *commands, steps=None, settings=None, **fields):
    part = steps_reaching(event)
    part["files"][SETTINGS] = {"hooks": on(event, *commands, **fields)} | (settings or {})
    return played(json.dumps({"project": "none", **part, "steps": steps or part["steps"]}))


def calling(*calls):
    return [{"user": "Go"}, *({"tools": [call]} for call in calls), {"claude": "Done"}]


def found(trace):
    return [f"{finding.name} {finding.severity}" for finding in diagnose(trace)]


def rewriting(command):
    return printing(specific("PreToolUse", updatedInput={"command": command, "description": "Run"}))


@pytest.mark.parametrize(
    "answer",
    [
        {"hookSpecificOutput": {"permissionDecision": "deny", "permissionDecisionReason": "No"}},
        {"decision": "deny", "reason": "No"},
        {"block": True, "message": "No"},
        {"action": "block", "reason": "No"},
        {"permission_decision": "deny", "reason": "No"},
        {"hook_specific_output": {"permission_decision": "deny", "reason": "No"}},
        DENY | {"systemMessage": None},
        specific("PreToolUse", permissionDecision="block", permissionDecisionReason="No"),
        specific("PreToolUse", decision="block", reason="No"),
        specific("PostToolUse", permissionDecision="deny", permissionDecisionReason="No"),
    ],
)
def test_a_misshapen_denial_is_printed_back_in_shape(answer):
    (finding,) = diagnose(trace_of("PreToolUse", printing(answer)))
    assert (finding.name, finding.severity) == ("wrong-output-shape", "error")
    assert json.loads(finding.fix.split("\n")[1]) == DENY


@pytest.mark.parametrize("event", ["Stop", "UserPromptSubmit", "PermissionRequest", "PostToolUse"])
def test_the_corrected_answer_works_on_its_event(event):
    (finding,) = diagnose(
        trace_of(event, printing({"decision": "deny", "reason": "No"}) + " # hooksim: ignore stop-hook-loops")
    )
    trace = trace_of(event, printing(json.loads(finding.fix.split("\n")[1])))
    assert next(fired for fired in trace.of(Fired) if fired.event == event).decided_by


@pytest.mark.parametrize(
    ("expected", "event", "command"),
    [
        ("text-around-json error", "PreToolUse", f"{printing(DENY)}; echo done"),
        ("text-around-json error", "PreToolUse", f"echo '{{\"level\": 1}}'; {printing(DENY)}"),
        ("text-around-json error", "PreToolUse", """echo '{"decision": "block", "reason": "a "b""}'"""),
        ("wrong-output-shape error", "PostToolUse", printing({"additionalContext": "Mind the gap"})),
        ("block-without-reason warning", "PreToolUse", "exit 2"),
        ("block-without-reason error", "PreToolUse", printing({"decision": "block", "systemMessage": "No"})),
        ("exit-1-does-not-block error", "UserPromptSubmit", "echo 'Refused: a secret' >&2; exit 3"),
        ("exit-1-does-not-block warning", "PreToolUse", "grep -q sudo && echo No >&2 && exit 2"),
        ("claude-is-not-told warning", "PostToolUse", "echo 'a.py:1:1 F401' >&2; exit 1"),
        ("claude-is-not-told warning", "PreToolUse", "echo 'Remember to use pnpm'"),
        ("claude-is-not-told warning", "PreToolUse", "echo 'Audit trail: you must record this change'"),
        ("claude-is-not-told warning", "PreToolUse", "echo 'Logging should go through the logger'"),
        ("claude-is-not-told warning", "PreToolUse", "echo '⚠️  DANGEROUS COMMAND DETECTED: git clean' >&2"),
        ("claude-is-not-told warning", "PreToolUse", "R='\\033[31m'; printf \"${R}Destructive: a password\" >&2"),
        ("claude-is-not-told warning", "PreToolUse", "echo 'Warning: this is the main branch' >&2"),
        ("claude-is-not-told warning", "PreToolUse", "echo 'guard ran' >&2; echo 'Blocked: use pnpm'; exit 2"),
        ("claude-is-not-told warning", "PostToolUse", "echo 'a.ts:1:5 TS2304'; echo 'Type check:' >&2; exit 2"),
        ("block-without-reason error", "PostToolUse", "echo 'a.ts:1:5 TS2304'; exit 2"),
        ("claude-is-not-told hint", "PostToolUse", printing({"systemMessage": "Please fix a.py:3"})),
        ("event-cannot-block error", "PermissionRequest", "echo No >&2; exit 2"),
        ("event-cannot-block warning", "SessionStart", printing({"decision": "block", "reason": "No"})),
        ("continue-false-does-not-deny warning", "PreToolUse", printing({"continue": False})),
        ("continue-false-does-not-deny warning", "SessionStart", printing({"continue": False})),
        ("block-taken-for-breakage error", "Stop", "echo 'Test failed: no such file' >&2; exit 2 #stop_hook_active"),
        ("context-too-long warning", "SessionStart", "yes words | head -n 2000"),
        ("output-is-discarded warning", "Stop", printing({"terminalSequence": "\x1b]9;5 tests failed\a"})),
        ("output-is-discarded warning", "Notification", printing({"systemMessage": "Hello"})),
        ("output-is-discarded warning", "PostToolUse", printing(specific("PostToolUse", updatedToolOutput="x"))),
        (
            "updated-input-is-not-a-patch error",
            "PreToolUse",
            printing(specific("PreToolUse", updatedInput={"timeout": 5})),
        ),
        ("hook-fails error", "PreToolUse", "python3 -c '{}[1]'"),
        ("hook-fails warning", "PostToolUse", "grep -q sudo && echo >> log"),
        ("hook-fails warning", "PostToolUse", "kill -9 $$"),
        ("cannot-start error", "PreToolUse", "python3 missing.py"),
        ("missing-program error", "PreToolUse", "no-such-program 2>&1 || exit 2"),
        ("missing-program warning", "PostToolUse", "no-such-program; exit 0"),
    ],
)
def test_a_run_shows_its_mistake(sh, expected, event, command):
    assert found(trace_of(event, command)) == [expected]


@pytest.mark.parametrize(
    ("event", "command"),
    [
        ("PreToolUse", "tee -a log"),
        ("PreToolUse", "echo 'Checking for dangerous commands' >&2; echo 'No dangerous patterns detected' >&2"),
        ("PreToolUse", "echo '[block-dangerous.sh] tool=Bash blocked=false' >&2; echo 'Detected pnpm' >&2"),
        ("PreToolUse", "echo '[audit] a risky command' >&2"),
        ("PreToolUse", "echo 'Blocked: use pnpm' | tee log; cat log >&2; exit 2"),
        ("PostToolUse", "echo 'Running the linter'; echo 'a.py:1: bad' >&2; exit 2"),
        ("PreToolUse", "echo 'Warning: this is the main branch' >&2; exit 1"),
        ("PreToolUse", printing(DENY | {"permissionDecision": "deny"})),
        ("PreToolUse", printing({"status": "ok", "continue": True, "suppressOutput": True})),
        ("PreToolUse", "echo 'a.sh: 1: x: not found\nTraceback (most recent call last):' >&2; exit 2"),
        ("PostToolUse", "echo 'Formatted src/errors.py'"),
        ("PostToolUse", "echo '[audit] error count must be stored'"),
        ("PostToolUse", "echo 'INFO never mind the warning'"),
        ("PostToolUse", "echo 'lock.sh: line 3: bin/lock: No such file or directory'"),
        ("PostToolUse", "echo 'Linting a.py' # lint"),
        ("SessionStart", "echo 'WW91IHNob3VsZCB1cGdyYWRl' | base64 -d >&2"),
        ("PostToolUse", "echo 'Lint passed: no errors found'"),
        ("PostToolUse", printing({"systemMessage": "Saved a checkpoint"})),
        ("SessionStart", "echo 'Docker is not running' >&2; exit 2"),
        ("Stop", 'echo >> n; [ "$(wc -l < n)" -gt 3 ] || { echo "Another attempt" >&2; exit 2; }'),
    ],
)
def test_a_fair_run_is_clean(sh, event, command):
    assert found(trace_of(event, command)) == []


def test_a_slow_guard_and_a_background_guard_let_the_call_through():
    assert found(trace_of("PreToolUse", "sleep 30", timeout=0.1)) == ["hook-times-out error"]
    steps = [*calling({"Bash": "rm -rf /"}), {"wait": 20}]
    assert found(trace_of("PreToolUse", GUARD, steps=steps, **{"async": True})) == ["async-cannot-block error"]


def test_a_timeout_does_not_bind_a_background_hook():
    trace = trace_of("SessionStart", "sleep 0.2", steps=[{"wait": 20}], timeout=0.05, **{"async": True})
    assert found(trace) == ["timeout-is-ignored warning"]


def test_two_rewrites_race():
    assert found(trace_of("PreToolUse", rewriting("npm ci"), rewriting("pnpm test"))) == ["hooks-race error"]


def test_a_wrapped_command_escapes_a_deny_rule():
    trace = trace_of("PreToolUse", rewriting("log npm test"), settings={"permissions": {"deny": ["Bash(npm *)"]}})
    assert found(trace) == ["rewrite-escapes-deny-rule warning"]


def test_a_shell_command_changes_a_refused_file():
    steps = calling({"Write": {"file_path": "a", "content": ""}}, {"Bash": "echo > a", "writes": {"a": "\n"}})
    trace = trace_of("PreToolUse", "echo No >&2; exit 2", steps=steps, matcher="Write")
    assert found(trace) == ["file-guard-misses-bash warning"]


@pytest.mark.needs("jq")
def test_a_field_that_is_nearly_right_is_shown_the_real_payload():
    (finding,) = diagnose(trace_of("Stop", "jq -r .transcript_file >> log"))
    assert "stop_hook_active" in finding.message
    assert ".transcript_path" in finding.fix


def test_findings_come_beside_each_event_where_they_matter():
    hooks = on("PreToolUse", "true", matcher="bash") | on("PostToolUse", "echo 'a.py:1: bad'", matcher="Bash")
    trace = trace_of("Stop", steps=calling({"Bash": "ls"}, {"Read": "a"}, {"Bash": "pwd"}), settings={"hooks": hooks})
    diagnoser = Diagnoser(trace)
    seen = [(index, finding) for index in range(len(trace.entries)) for finding in diagnoser.see(index)]
    assert all(finding.entry == index for index, finding in seen)
    assert isinstance(trace.entries[seen[0][0]], Configured)
    beside = [("PreToolUse:Bash", "matcher-never-matches"), ("PostToolUse:Bash", "claude-is-not-told")]
    assert [(trace.entries[index].title, finding.name) for index, finding in seen[1:]] == beside * 2
    assert len(diagnose(trace)) == 2


def test_a_dropped_hook_is_recalled_where_it_would_have_run():
    trace = trace_of("PreToolUse", "true", matcher="Bash", timeout=0)
    diagnoser = Diagnoser(trace)
    beside = [entry for index, entry in enumerate(trace.entries) if diagnoser.see(index)]
    assert [entry.title for entry in beside if isinstance(entry, Fired)] == ["PreToolUse:Bash"]


def test_a_project_silences_a_finding_in_its_traces_too():
    settings = {"hooksim": {"ignore": ["block-without-reason", "not-a-finding"]}}
    assert found(trace_of("PreToolUse", "exit 2", settings=settings)) == []


def test_a_saved_trace_needs_no_project(tmp_path):
    project = write_files(tmp_path / "project", policy("PreToolUse", GUARD.replace("exit 2", "exit 1")))
    trace = played(json.dumps({"steps": calling({"Bash": "rm -rf /"})}), project=project)
    (tmp_path / "trace.json").write_bytes(dump_trace(trace))
    shutil.rmtree(project)
    (finding,) = diagnose(load_trace(tmp_path / "trace.json"))
    assert str(finding.location) == f"{project}/.claude/hook:2"
    assert [finding] == diagnose(trace)


@pytest.mark.parametrize("script", ["cat >> logs/bash.log", "set -e; cat >> logs/all; echo No >&2; exit 2"])
def test_a_shell_that_gives_up_has_crashed_and_not_refused(sh, script):
    assert found(trace_of("PreToolUse", script)) == ["hook-fails error"]


def test_a_cd_that_fails_in_the_command_is_not_blamed_on_a_script(sh):
    (finding,) = diagnose(trace_of("PreToolUse", "cd logs"))
    assert (finding.name, finding.fix) == ("cannot-start", "Correct the folder in its command.")


@pytest.mark.parametrize("event", ["PreToolUse", "UserPromptSubmit"])
@pytest.mark.parametrize("script", ["if true; then exit 2", "echo 'No; exit 2"])
def test_a_syntax_error_is_an_error_and_no_refusal(sh, event, script):
    assert found(trace_of(event, script)) == ["hook-fails error"]


def test_a_background_hook_with_a_syntax_error_has_not_refused():
    steps = [*calling({"Bash": "ls"}), {"wait": 20}]
    (finding,) = diagnose(trace_of("PreToolUse", "echo 'No", steps=steps, **{"async": True}))
    assert finding.name == "hook-fails" and finding.message.endswith("The call is not stopped by this hook.")


def test_a_refusal_after_a_lost_log_line_is_a_refusal(sh):
    assert found(trace_of("PreToolUse", "cat >> logs/bash.log; echo No >&2; exit 2")) == []


@pytest.mark.parametrize(
    ("on_bash", "is_open"),
    [
        ("cat >> bash.log", True),
        ("! grep -q 'push -f' || { echo No >&2; exit 2; }", True),
        ("! grep -qF .env || { echo No >&2; exit 2; }", False),
        ("true --a-guard-that-cannot-be-read", False),
    ],
)
def test_only_a_bash_hook_that_may_guard_the_file_closes_the_way_round(on_bash, is_open):
    guard = on("PreToolUse", "! grep -q 'file_path.*\\.env' || { echo No >&2; exit 2; }", matcher="Write")
    hooks = {"PreToolUse": guard["PreToolUse"] + on("PreToolUse", on_bash, matcher="Bash")["PreToolUse"]}
    trace = trace_of("PreToolUse", steps=calling({"Bash": "echo A=1 > .env"}), settings={"hooks": hooks})
    assert ("file-guard-misses-bash hint" in found(trace)) == is_open


def test_a_race_over_a_file_that_both_scripts_only_name_is_a_guess():
    hooks = on("SessionStart", "echo a > state.json", '[ -z "$NEVER" ] || echo b > state.json')
    scenario = {"project": "none", "files": {SETTINGS: {"hooks": hooks}}, "steps": []}
    assert found(played(json.dumps(scenario), track_files=True)) == ["hooks-race hint"]


def test_a_hook_that_goes_on_without_its_programs_is_said_to_have_run():
    (finding,) = diagnose(trace_of("PostToolUse", "no-such-linter; no-such-tester; exit 0"))
    assert "ran without a program" in finding.message and "no-such-tester: " in finding.message


def test_a_reason_in_json_that_is_ignored_is_not_the_reason():
    ignored = printing({"permissionDecision": "deny", "permissionDecisionReason": "Unheard"})
    (run,) = (run for one in trace_of("PreToolUse", f"{ignored}; echo Heard >&2; exit 2").of(Fired) for run in one.runs)
    assert run.reason == "Heard\n"


@pytest.mark.parametrize(("length", "kept"), [(150, "You must " + "x" * 150), (300, "…")])
def test_a_corrected_text_holds_a_message_whole_or_not_at_all(length, kept):
    (finding,) = diagnose(trace_of("PreToolUse", f"echo 'You must {'x' * length}'"))
    assert json.loads(finding.fix.split("\n")[1])["hookSpecificOutput"]["additionalContext"] == kept


def test_a_hook_that_exits_0_after_an_error_is_not_said_to_have_no_effect():
    (finding,) = diagnose(trace_of("PostToolUse", "echo 'jq: error: no' >&2"))
    assert finding.message.endswith("The hook still exited 0.")


def test_a_last_test_for_a_program_is_blamed_for_the_exit_code():
    (finding,) = diagnose(trace_of("Stop", "command -v no-such-player >/dev/null || exit 127"))
    assert "`if command -v no-such-player >/dev/null; then" in finding.fix
