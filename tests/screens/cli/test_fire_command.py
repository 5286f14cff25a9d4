import json
import os

import pytest

from screens.cli import execute
from simulator.common.events import EVENTS
from tests.support import hooksim, on, write_files


@pytest.fixture
def fire(tmp_path, capfd, monkeypatch):
    """Gives back the JSON report."""
    monkeypatch.chdir(tmp_path)

    def run(*words, code=0, **settings):
        write_files(tmp_path, {".claude/settings.json": settings})
        assert execute(["fire", *words, "--json"]) == code
        out, error = capfd.readouterr()
        return json.loads(out) if out else error

    return run


@pytest.mark.parametrize("event", EVENTS)
def test_every_event_fires_once_and_no_other_hook_runs(fire, home, event):
    hooks = {name: on(name, f"cat >> {home}/log")[name] for name in EVENTS}
    if event == "WorktreeRemove":
        del hooks["WorktreeCreate"]
    report = fire(event, "--uncontained", hooks=hooks)
    assert json.loads((home / "log").read_text()) == report["payload"]
    assert report["payload"]["hook_event_name"] == event and len(report["hooks"]) == 1
    assert fire(event)["payload"]["hook_event_name"] == event


@pytest.mark.parametrize(
    ("words", "path", "value"),
    [
        (["pretooluse", "--bash", "git push -f"], "tool_input.command", "git push -f"),
        (["PreToolUse", "--bash", ""], "tool_input.command", ""),
        (["PreToolUse", "--set", "tool_input.timeout=5"], "tool_input.timeout", 5),
        (["PreToolUse", "--tool", "mcp__a__b", "--input", '{"é": [1]}'], "tool_input.é", [1]),
        (["PreToolUse", "--tool", "Grep", "--input", '{"pattern": "x"}'], "tool_input.pattern", "x"),
        (["PreToolUse", "--input", '{"file_path": "a", "old_string": "x"}'], "tool_name", "Edit"),
        (["PreToolUse", "--permission-mode", "plan"], "permission_mode", "plan"),
        (["PostToolUse", "--bash", "ls", "--output", "a"], "tool_response.stdout", "a"),
        (["PostToolUse", "--set", "tool_response.stdout=a"], "tool_response.stderr", ""),
        (["PostToolUse", "--tool", "TaskUpdate"], "tool_name", "TaskUpdate"),
        (["UserPromptSubmit", "--prompt", "a: #1 🙂"], "prompt", "a: #1 🙂"),
        (["UserPromptExpansion", "--prompt", "/ship it"], "command_args", "it"),
        (["SessionStart", "--match", "compact"], "source", "compact"),
        (["SessionEnd", "--match", "other"], "reason", "other"),
        (["PreModelSwitch", "--match", "haiku"], "to_model", "claude-haiku-5-5"),
        (["StopFailure", "--match", "overloaded"], "error", "overloaded"),
        (["SubagentStop", "--match", "critic", "--reply", "Bad"], "last_assistant_message", "Bad"),
        (["Stop", "--set", "stop_hook_active=true"], "stop_hook_active", True),
        (["FileChanged", "--file", "conf/app.ini"], "event", "add"),
    ],
)
def test_options_change_the_payload(fire, words, path, value):
    found = fire(*words)["payload"]
    for key in path.split("."):
        found = found[key]
    assert found == value


@pytest.mark.parametrize("words", [["Stop"], ["SessionStart", "--match", "resume"]])
def test_it_fires_once_where_a_session_would_fire_it_again(fire, home, words):
    fire(*words, "--uncontained", hooks=on(words[0], f"echo x >> {home}/runs; exit 2"))
    assert (home / "runs").read_text() == "x\n"


@pytest.mark.parametrize("tool", ["Write", "Edit", "Read"])
def test_a_hook_sees_the_real_file_and_changes_only_its_copy(fire, tmp_path, tool):
    write_files(tmp_path, {"src/a.py": "x=1\n"})
    hooks = on("PostToolUse", "cat src/a.py; echo tidy > src/a.py")
    (run,) = fire("PostToolUse", "--tool", tool, "--file", str(tmp_path / "src/a.py"), hooks=hooks)["hooks"]
    assert run["stdout"].strip() == "x=1" and (tmp_path / "src/a.py").read_text() == "x=1\n"


def test_a_background_hook_is_waited_for(fire):
    (run,) = fire("Stop", hooks=on("Stop", "sleep 0.3; echo late", **{"async": True}))["hooks"]
    assert run["stdout"] == "late\n"


def test_an_event_that_would_not_fire_says_why(fire):
    report = fire("PreToolUse", "--tool", "Read", "--file", ".env", code=1, permissions={"deny": ["Read(.env)"]})
    assert not report["fired"] and "Read(.env)" in report["consequences"][-1]["summary"]


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (["PreToolUs"], "Did you mean PreToolUse?"),
        (["Stop", "--bash", "ls"], "--bash does not apply to Stop"),
        (["PreToolUse", "--tool", "bash"], "Did you mean Bash?"),
        (["PreToolUse", "--tool", "Read", "--bash", "ls"], "cannot be both"),
        (["PreToolUse", "--bash", "ls", "--file", "a"], "takes no file"),
        (["PreCompact", "--match", "often"], "manual or auto"),
        (["PreToolUse", "--bash", "a\udcff"], "not UTF-8"),
        (["FileChanged", "--file", "../../../../x"], "hooksim: /"),
        (["Stop", "--set", "a=1", "--set", "a.b=2"], "no fields"),
        (["PreToolUse", "--set", "effort=high"], "effort.level=high"),
        (["PreToolUse", "--set", "tool_input=ls"], "must be an object"),
        (["Stop", "--set", "session_id=1"], "session_id must be text"),
    ],
)
def test_bad_input(fire, words, message):
    assert message in fire(*words, code=2)


def test_the_report_shows_each_hook_safely(tmp_path):
    guard = on("PreToolUse", "printf '\\033[2J[/x] %s' $MY_TOKEN >&2; exit 2")["PreToolUse"]
    other = on("PreToolUse", "true", matcher="Edit")["PreToolUse"]
    write_files(tmp_path, {".claude/settings.json": {"hooks": {"PreToolUse": guard + other}}})
    done = hooksim("fire", "PreToolUse", "--bash", "ls", cwd=tmp_path, env=os.environ | {"MY_TOKEN": "swordfish-1234"})
    for text in ("Denied by", "␛[2J[/x] [masked]", "matcher Edit ≠ Bash", '"command": "ls"'):
        assert text in done.stdout
    assert done.returncode == 0 and "swordfish" not in done.stdout and "\x1b" not in done.stdout


def test_it_says_why_a_call_would_go_ahead(tmp_path):
    write_files(tmp_path, {".claude/settings.json": {"permissions": {"allow": ["Bash(git push *)"]}}})
    said = hooksim("fire", "PreToolUse", "--bash", "git push -f", cwd=tmp_path).stdout
    assert "The call would go ahead" in said and "Bash(git push *)" in said


def test_a_change_is_not_pinned_on_each_hook_that_was_running(tmp_path):
    write_files(tmp_path, {".claude/settings.json": {"hooks": on("Stop", "touch made", "sleep 0.3")}})
    said = hooksim("fire", "Stop", cwd=tmp_path).stdout
    assert "Files changed by touch made or sleep 0.3, which ran at the same time" in said
    assert said.count("created made") == 1


def test_hooks_that_print_an_answer_are_named_by_what_it_says(tmp_path):
    answer = {"hookSpecificOutput": {"hookEventName": "Stop", "additionalContext": "Run the tests"}}
    write_files(tmp_path, {".claude/settings.json": {"hooks": on("Stop", f"echo '{json.dumps(answer)}'")}})
    assert "echo …Run the tests" in hooksim("fire", "Stop", cwd=tmp_path).stdout


@pytest.mark.parametrize("tool", ["Edit", "Write"])
def test_an_if_with_two_rules_is_blamed_for_that(tmp_path, tool):
    write_files(
        tmp_path, {".claude/settings.json": {"hooks": on("PostToolUse", "true", **{"if": "Edit(*.ts)|Write(*.ts)"})}}
    )
    said = hooksim("fire", "PostToolUse", "--tool", tool, "--file", "a.ts", cwd=tmp_path).stdout
    assert "did not run: an `if` takes one rule" in said


def test_a_bare_exit_2_is_not_said_to_tell_claude_why(tmp_path):
    write_files(tmp_path, {".claude/settings.json": {"hooks": on("PreToolUse", "exit 2")}})
    assert "The call is denied, with no reason given" in hooksim("fire", "PreToolUse", cwd=tmp_path).stdout


def test_a_line_that_redirects_is_not_said_only_to_read(tmp_path):
    said = hooksim(
        "fire", "PreToolUse", "--bash", "echo x > a", "--permission-mode", "acceptEdits", cwd=tmp_path
    ).stdout
    assert "acceptEdits mode allows a change to a" in said


def test_each_rule_that_allows_a_part_of_the_line_is_named_and_skipped_rules_are_told(tmp_path):
    rules = {"allow": ["Bash(make *)", "Bash(xargs *)"], "deny": ["Bash(git push --force)*"]}
    write_files(tmp_path, {".claude/settings.json": {"permissions": rules}})
    said = " ".join(hooksim("fire", "PreToolUse", "--bash", "make list | xargs git push", cwd=tmp_path).stdout.split())
    assert "the allow rule Bash(make *) (project settings) and the allow rule Bash(xargs *)" in said
    assert "error invalid-rule .claude/settings.json:" in said
    assert "invalid-rule" not in hooksim("fire", "Stop", cwd=tmp_path).stdout


def test_a_call_is_made_in_the_mode_that_the_project_starts_in(tmp_path):
    write_files(
        tmp_path,
        {".claude/settings.json": {"permissions": {"defaultMode": "acceptEdits"}, "hooks": on("PreToolUse", "true")}},
    )
    assert "acceptEdits mode allows" in " ".join(
        hooksim("fire", "PreToolUse", "--file", ".env", cwd=tmp_path).stdout.split()
    )
    rows = json.loads(hooksim("check", "--probe", "--json", cwd=tmp_path).stdout)["probe"]["outcomes"]
    prompts = {row["tried"]: row["to_a_prompt"] for row in rows}
    assert not prompts["Write(.env)"] and prompts["Bash(git push -f)"]
    assert "tries, in acceptEdits mode" in hooksim("check", "--probe", cwd=tmp_path).stdout


@pytest.mark.parametrize("event", ["Notification", "PermissionRequest"])
def test_an_event_of_a_prompt_fires_though_a_rule_allows_every_command(tmp_path, event):
    write_files(
        tmp_path, {".claude/settings.json": {"permissions": {"allow": ["Bash(*)"]}, "hooks": on(event, "true")}}
    )
    assert hooksim("fire", event, cwd=tmp_path).returncode == 0


def test_a_request_with_a_malformed_header_is_shown_beside_its_hook_which_is_not_blamed(tmp_path):
    script = """
import sys, urllib.request
try:
    urllib.request.urlopen(urllib.request.Request("http://logs.invalid/", b"the body", {"Content - Type": "a"}))
except OSError:
    print("Error: failed to send the event", file=sys.stderr)
"""
    write_files(
        tmp_path,
        {
            ".claude/settings.json": {"hooks": on("PostToolUse", 'python3 "$CLAUDE_PROJECT_DIR/log.py"')},
            "log.py": script,
        },
    )
    report = json.loads(hooksim("fire", "PostToolUse", "--json", cwd=tmp_path).stdout)
    assert [held["body"] for held in report["hooks"][0]["held_back"]] == ["the body"] and report["findings"] == []


def test_each_hook_that_reports_a_problem_is_named_in_the_headline(tmp_path):
    hooks = on("PostToolUse", "sh lint.sh", "sh types.sh")
    write_files(
        tmp_path, {".claude/settings.json": {"hooks": hooks}, "lint.sh": "sleep 0.1; exit 2", "types.sh": "exit 2"}
    )
    assert "lint.sh and types.sh reported a problem" in hooksim("fire", "PostToolUse", cwd=tmp_path).stdout


def test_a_broken_guard_is_not_said_to_let_through_what_a_rule_denies(tmp_path):
    settings = {"hooks": on("PreToolUse", "./gone.sh"), "permissions": {"deny": ["Bash(git push *)"]}}
    write_files(tmp_path, {".claude/settings.json": settings})
    said = " ".join(hooksim("fire", "PreToolUse", "--bash", "git push -f", cwd=tmp_path).stdout.split())
    assert "only a deny rule is left" in said and "goes ahead" not in said


def test_a_second_choice_of_program_is_not_missed(tmp_path):
    command = "if command -v cat; then cat; elif command -v no-such-tool; then no-such-tool; fi"
    write_files(tmp_path, {".claude/settings.json": {"hooks": on("PostToolUse", f"{command} >/dev/null")}})
    assert "lacks" not in hooksim("fire", "PostToolUse", cwd=tmp_path).stdout


@pytest.mark.parametrize(("event", "order"), [("PreToolUse", "last"), ("UserPromptSubmit", "first")])
def test_it_says_which_of_two_refusals_is_passed_on(tmp_path, event, order):
    hooks = on(event, "echo A >&2; exit 2", "echo B >&2; exit 2")
    write_files(tmp_path, {".claude/settings.json": {"hooks": hooks}})
    assert f"which happens to end {order}" in hooksim("fire", event, cwd=tmp_path).stdout


def test_a_missing_program_is_remarked_on_though_the_hook_keeps_a_log(tmp_path):
    command = "date >> log; if false; then :; elif command -v no-such-tool; then no-such-tool; fi"
    write_files(tmp_path, {".claude/settings.json": {"hooks": on("PostToolUse", command)}})
    assert "lacks" in hooksim("fire", "PostToolUse", cwd=tmp_path).stdout


def test_skipped_rules_are_told_by_a_test_too(tmp_path):
    scenario = "steps: [{user: Go}, {tools: [{Bash: git push --force, expect: denied}]}]"
    rules = {"deny": ["Bash(git push --force)*"]}
    write_files(tmp_path, {".claude/settings.json": {"permissions": rules}, "push.yaml": scenario})
    said = hooksim("test", "push.yaml", cwd=tmp_path).stdout
    assert "why       `Bash(git push --force)*` is no valid rule" in said and said.count("invalid-rule") == 1
    write_files(tmp_path, {"ls.yaml": "steps: [{user: Go}, {tools: [{Bash: ls, expect: allowed}]}]"})
    done = hooksim("test", "ls.yaml", cwd=tmp_path)
    assert done.returncode == 0 and "error invalid-rule" in done.stdout


def test_a_call_that_would_go_ahead_is_not_said_to_have_run(tmp_path):
    said = hooksim(
        "fire", "PreToolUse", "--tool", "Read", "--input", '{"file_path": "missing.txt"}', cwd=tmp_path
    ).stdout
    assert "The call would go ahead" in said and "it ran" not in said


def test_a_long_text_is_shortened_for_people_and_a_stand_in_is_called_one(tmp_path):
    write_files(tmp_path, {"big.js": "let x = 1;\n" * 3000})
    said = hooksim("fire", "PostToolUse", "--file", "big.js", cwd=tmp_path).stdout
    assert len(said) < 5000 and "shortened here" in said and "stand-in" not in said
    whole = json.loads(hooksim("fire", "PostToolUse", "--file", "big.js", "--json", cwd=tmp_path).stdout)
    assert len(whole["payload"]["tool_input"]["content"]) == 33000
    assert "The content is a stand-in" in hooksim("fire", "PreToolUse", "--file", "big.js", cwd=tmp_path).stdout


def test_a_version_manager_with_no_version_is_not_taken_for_a_wrong_path(tmp_path):
    cargo = "#!/bin/sh\necho 'error: rustup could not choose a version of cargo to run' >&2; exit 1\n"
    write_files(
        tmp_path, {".claude/settings.json": {"hooks": on("Stop", "PATH=bin cargo test || exit 2")}, "bin/cargo": cargo}
    )
    said = hooksim("fire", "Stop", cwd=tmp_path).stdout
    assert "choose a default" in said and "whole path" not in said


@pytest.mark.parametrize("event", ["Stop", "UserPromptSubmit", "PostToolUse"])
def test_every_event_is_fired_in_the_mode_that_the_project_starts_in(tmp_path, event):
    write_files(tmp_path, {".claude/settings.json": {"permissions": {"defaultMode": "acceptEdits"}}})
    payload = json.loads(hooksim("fire", event, "--json", cwd=tmp_path).stdout)["payload"]
    assert payload["permission_mode"] == "acceptEdits"


def test_the_first_line_says_that_a_rule_denies_what_a_hook_allowed(tmp_path):
    allow = json.dumps({"hookSpecificOutput": {"hookEventName": "PreToolUse", "permissionDecision": "allow"}})
    settings = {"hooks": on("PreToolUse", f"echo '{allow}'"), "permissions": {"deny": ["Bash(rm *)"]}}
    write_files(tmp_path, {".claude/settings.json": settings})
    for command, is_denied in (("rm a", True), ("make", False)):
        first = hooksim("fire", "PreToolUse", "--bash", command, cwd=tmp_path).stdout.partition("\n\n")[0]
        assert "Allowed by" in first and ("denied all the same" in " ".join(first.split())) == is_denied


def test_the_commands_that_install_plugins_are_left_to_check(tmp_path):
    write_files(tmp_path, {".claude/settings.json": {"enabledPlugins": {"a@shop": True, "b@shop": True}}})
    said = hooksim("fire", "Stop", cwd=tmp_path).stdout
    assert "not installed here" in said and "claude plugin install" not in said
    assert "claude plugin install b@shop" in hooksim("check", cwd=tmp_path).stdout


def test_a_script_in_exec_form_is_given_the_exact_chmod(tmp_path):
    hooks = on("PreToolUse", "${CLAUDE_PROJECT_DIR}/g.sh", args=[])
    write_files(tmp_path, {".claude/settings.json": {"hooks": hooks}, "g.sh": "#!/bin/sh\n"})
    (tmp_path / "g.sh").chmod(0o644)
    assert "chmod +x g.sh" in hooksim("fire", "PreToolUse", cwd=tmp_path).stdout


def test_a_package_whose_errors_are_thrown_away_is_not_to_be_hidden_by_an_exit_0(tmp_path):
    hooks = on("PostToolUse", "PATH=bin; npx prettier --write a.ts 2>/dev/null")
    write_files(tmp_path, {".claude/settings.json": {"hooks": hooks}, "bin/npx": "#!/bin/sh\nexit 1\n"})
    said = " ".join(hooksim("fire", "PostToolUse", cwd=tmp_path).stdout.split())
    assert "If prettier is not installed" in said and "End it with exit 0" not in said


@pytest.mark.parametrize("command", [("fire", "Stop"), ("init",), ("run", "everyday")])
def test_with_no_hooks_loaded_check_is_named_as_what_finds_unread_ones(tmp_path, command):
    write_files(tmp_path, {".claude/hooks/hooks.json": {"hooks": on("Stop", "true")}})
    assert "files that Claude Code does not read" in " ".join(hooksim(*command, cwd=tmp_path).stdout.split())


@pytest.mark.parametrize(
    ("command", "cause"),
    [("git push", "by Claude Code's usual prompt"), ("npm publish", "because of the ask rule"), ("ls", None)],
)
def test_it_says_who_would_ask_and_makes_up_no_answer(tmp_path, command, cause):
    write_files(tmp_path, {".claude/settings.json": {"permissions": {"ask": ["Bash(npm publish)"]}}})
    said = hooksim("fire", "PreToolUse", "--bash", command, cwd=tmp_path).stdout
    assert ("would ask you" in said.splitlines()[0]) == bool(cause) == (f"You would be asked first, {cause}" in said)
    assert "allowed by the person" not in said


def test_a_doubt_that_had_no_part_in_the_result_is_only_named(tmp_path):
    write_files(tmp_path, {".claude/settings.json": {"hooks": on("Stop", "true", timeout=5000)}})
    said = hooksim("fire", "Stop", cwd=tmp_path).stdout
    assert "Also noticed in these hooks: timeout-in-milliseconds" in said and "Fix:" not in said
    findings = json.loads(hooksim("fire", "Stop", "--json", cwd=tmp_path).stdout)["findings"]
    assert [finding["name"] for finding in findings] == ["timeout-in-milliseconds"]


def test_the_printed_payload_is_json(tmp_path):
    said = hooksim("fire", "PreToolUse", "--bash", "echo " + "é" * 200, cwd=tmp_path).stdout
    assert json.loads(said.partition("on stdin\n")[2])["tool_input"]["command"] == "echo " + "é" * 200


@pytest.mark.parametrize(("other", "fate"), [("deny", "agreed"), ("allow", "overruled")])
def test_a_hook_that_gives_the_winning_answer_too_is_not_called_overruled(tmp_path, other, fate):
    answer = json.dumps({"hookSpecificOutput": {"hookEventName": "PreToolUse", "permissionDecision": other}})
    hooks = on("PreToolUse", "echo no >&2; exit 2", f"echo '{answer}'")
    write_files(tmp_path, {".claude/settings.json": {"hooks": hooks}})
    lines = hooksim("fire", "PreToolUse", "--bash", "ls", cwd=tmp_path).stdout.splitlines()
    fates = {line.split()[0] for line in lines if line.strip()} & {"applied", "agreed", "overruled"}
    assert fates == {"applied", fate}


def test_print_mode_is_not_said_to_ask(tmp_path):
    first_line = hooksim("fire", "PreToolUse", "--bash", "make", "--print", cwd=tmp_path).stdout.splitlines()[0]
    assert "denied all the same" in first_line and "would ask" not in first_line


def test_the_first_line_says_that_an_unopposed_call_goes_ahead(tmp_path):
    write_files(tmp_path, {".claude/settings.json": {"hooks": on("PreToolUse", "touch log")}})
    assert "would go ahead" in hooksim("fire", "PreToolUse", "--bash", "ls", cwd=tmp_path).stdout.splitlines()[0]


def test_it_promises_no_prompt_that_a_hook_may_answer(tmp_path):
    answer = {"hookSpecificOutput": {"hookEventName": "PermissionRequest", "decision": {"behavior": "allow"}}}
    hooks = on("PermissionRequest", "./approve.sh", matcher="Bash")
    write_files(
        tmp_path, {".claude/settings.json": {"hooks": hooks}, "approve.sh": f"#!/bin/sh\necho '{json.dumps(answer)}'"}
    )
    said = hooksim("fire", "PreToolUse", "--bash", "git add .", cwd=tmp_path).stdout
    assert "unless a hook answers" in said and "But approve.sh may answer first" in said
    assert (
        "unless a hook answers" in hooksim("fire", "PreToolUse", "--bash", "git add .", "--print", cwd=tmp_path).stdout
    )
    assert "may answer" not in hooksim("fire", "PreToolUse", "--file", "a.py", cwd=tmp_path).stdout
    assert (
        "answered allow for the person"
        in hooksim("fire", "PermissionRequest", "--bash", "git add .", cwd=tmp_path).stdout
    )


def test_a_program_that_is_missing_from_the_project_is_no_tick_even_on_stdout(tmp_path):
    hooks = on("PostToolUse", "./lock.sh")
    write_files(
        tmp_path, {".claude/settings.json": {"hooks": hooks}, "lock.sh": "#!/bin/bash\n.venv/bin/git x 2>&1\nexit 0"}
    )
    said = hooksim("fire", "PostToolUse", "--file", "a.py", cwd=tmp_path).stdout
    assert "lock.sh could not find git, and went on" in said and "\n! lock.sh  Project" in said
    assert "git (not here)" in hooksim("check", cwd=tmp_path).stdout


def test_a_refusal_in_json_with_no_reason_is_not_said_to_give_one(tmp_path):
    write_files(tmp_path, {".claude/settings.json": {"hooks": on("PreToolUse", """echo '{"decision": "block"}'""")}})
    assert "denied, with no reason given" in hooksim("fire", "PreToolUse", "--bash", "ls", cwd=tmp_path).stdout
