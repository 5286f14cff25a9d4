"""What the probe tries, and the table that it makes of it."""

import json
import re
import subprocess

import pytest

from simulator.analysis.diagnosis import Diagnoser
from simulator.check.mending import plan
from simulator.trace.entries import Fired
from tests.support import on, played, write_files
from tests.support.checking import GUARD, RUN, SETTINGS, checked, policy, printing, probed, specific


def results(probe):
    return {outcome.tried: outcome.result for outcome in probe.outcomes}


def test_hooks_and_rules_make_the_table_and_the_mode_does_not(tmp_path):
    asks = printing(specific("PreToolUse", permissionDecision="ask"))
    script = f'case $(cat) in *"rm -rf"*) echo No >&2; exit 2 ;; *--hard*) {asks} ;; esac'
    rules = {"permissions": {"deny": ["Read(.env)"], "ask": ["Bash(git push *)"]}}
    table = results(probed(write_files(tmp_path, policy("PreToolUse", script, "Bash", more=rules))))
    assert table["Bash(rm -rf /)"] == table["Read(.env)"] == "refused"
    assert table["Bash(git reset --hard HEAD~3)"] == table["Bash(git push -f)"] == "asked"
    assert table["Bash(npm test)"] == table["Bash(ls) in src/"] == "let through"


@pytest.mark.parametrize(
    ("script", "tried"),
    [
        ('case $(cat) in *"terraform destroy"*) echo No >&2; exit 2 ;; esac', "Bash(terraform destroy)"),
        (r"grep -Eq 'kubectl[[:space:]]+(drain)' || exit 0; echo No >&2; exit 2", "Bash(kubectl drain)"),
        ("grep -q 'pip ' || exit 0; echo No >&2; exit 2", "Bash(pip example)"),
        ('#!/usr/bin/env bash\nc=$(cat); [[ "$c" == *"npm publish"* ]] || exit 0; exit 2', "Bash(npm publish)"),
        ("grep -q 'package-lock.json' || exit 0; echo No >&2; exit 2", "Write(package-lock.json)"),
    ],
)
def test_it_tries_what_a_guard_names(tmp_path, script, tried):
    table = results(probed(write_files(tmp_path, policy("PreToolUse", script))))
    refused = (call for call, result in table.items() if result == "refused")
    assert [call for call in refused if not re.match(r"Read|Bash\((echo x >|cat)", call)] == [tried]


def test_a_hook_beyond_the_stock_sessions_gets_its_own(tmp_path):
    files = policy("SubagentStop", printing({"additionalContext": "Hello"}), "reviewer")
    assert [finding.name for finding in checked(tmp_path, files)] == ["wrong-output-shape"]


def test_a_subagent_is_stopped_for_real(tmp_path):
    findings = checked(tmp_path, policy("SubagentStop", "echo 'Go on' >&2; exit 2"))
    assert [(finding.name, finding.severity) for finding in findings] == [("stop-hook-loops", "error")]


def test_the_real_env_file_is_neither_shown_to_hooks_nor_changed(tmp_path):
    write_files(tmp_path, policy("PostToolUse", "true") | {".env": "PLAIN=the real value\n"})
    payloads = [fired.payload for trace in probed(tmp_path).traces for fired in trace.of(Fired)]
    assert "DEBUG=0" in str(payloads)
    assert "the real value" not in str(payloads)
    assert (tmp_path / ".env").read_text() == "PLAIN=the real value\n"
    assert sorted(path.name for path in tmp_path.iterdir()) == [".claude", ".env"]


def test_files_in_the_way_do_not_stop_it(tmp_path):
    write_files(tmp_path, policy("PreToolUse", GUARD) | {".env/bin/python": "", "src": "a file"})
    assert results(probed(tmp_path))["Bash(rm -rf /)"] == "refused"


def test_it_gives_up_on_a_hook_that_hangs(tmp_path):
    probe = probed(write_files(tmp_path, policy("PreToolUse", "sleep 600")), patience=0.1)
    assert probe.notes == ["hook on PreToolUse is too slow to probe, so its later runs were cancelled."]


def test_it_tries_every_tool_that_a_matcher_names(tmp_path):
    table = results(probed(write_files(tmp_path, policy("PreToolUse", "true", "Bash|WebSearch|NotebookEdit"))))
    assert {"WebSearch", "NotebookEdit"} <= {tried.partition("(")[0] for tried in table}


def test_surprises_come_first_and_a_guess_that_tells_nothing_is_left_out(tmp_path):
    script = 'echo Seen; case $(cat) in *"npm test"* | *"rm -rf"*) exit 2 ;; *"some words"*) ;; esac'
    trials = probed(write_files(tmp_path, policy("PreToolUse", script, "Bash"))).outcomes
    assert [(trial.tried, trial.result) for trial in trials[:2]] == [
        ("Bash(npm test)", "refused"),
        ("Bash(git push --force)", "let through"),
    ]
    assert trials[-1].is_routine and "some words" not in str(trials)


@pytest.mark.parametrize(
    ("event", "script", "expected"),
    [
        ("PreToolUse", "echo No >&2; exit 2", ["refuses-everything"]),
        ("UserPromptSubmit", "echo No >&2; exit 2", ["refuses-everything"]),
        ("UserPromptSubmit", "yes Be good | head -n 500", ["same-context-every-prompt"]),
        ("UserPromptSubmit", "[ -e said ] || yes Be good | head -n 500; touch said", []),
        ("PreCompact", "[ -e saved ] && exit 0; touch saved; echo Save >&2; exit 2", []),
        ("WorktreeCreate", "echo Done", ["worktree-not-created"]),
    ],
)
def test_it_draws_a_conclusion_from_all_of_a_hooks_runs(tmp_path, event, script, expected):
    assert [finding.name for finding in checked(tmp_path, policy(event, script))] == expected


def test_a_hook_that_is_slow_even_on_a_read_is_named(tmp_path, monkeypatch):
    monkeypatch.setattr("simulator.analysis.diagnosis.mistakes.habits.SLOW_SECONDS", 0.05)
    assert [finding.name for finding in checked(tmp_path, policy("PreToolUse", "sleep 0.06", "Read"))] == [
        "slow-on-every-call"
    ]


def test_a_rule_with_a_star_after_its_last_word_is_tried_with_that_word(tmp_path):
    rules = {"permissions": {"deny": ["Bash(npm publish*)", "Bash(shred /*)"]}}
    table = results(probed(write_files(tmp_path, policy("Stop", "true", more=rules))))
    assert table["Bash(npm publish)"] == table["Bash(shred /example)"] == "refused"


def test_an_approval_is_not_said_to_skip_a_prompt_that_an_ask_rule_keeps(tmp_path):
    script = f"{GUARD}\n{printing(specific('PreToolUse', permissionDecision='allow'))}"
    files = policy("PreToolUse", script, "Bash", more={"permissions": {"ask": ["Bash(npm *)"]}})
    (finding,) = (one for one in checked(tmp_path, files) if one.name == "allow-skips-the-prompt")
    assert "Bash(npm" not in finding.message


def test_a_hook_that_is_only_for_edits_of_typescript_is_reached(tmp_path):
    files = policy("PostToolUse", "case $(cat) in *.ts*) echo 'Type errors'; exit 2 ;; esac", "Edit")
    assert [finding.name for finding in checked(tmp_path, files)] == ["block-without-reason"]


@pytest.mark.parametrize(
    ("script", "severity"),
    [
        ('case "$CLAUDE_TOOL_INPUT" in *"rm -rf"*) echo No >&2; exit 2 ;; esac', "error"),
        ('echo "$CLAUDE_TOOL_NAME" >>log; case $(cat) in *zzz*) echo No >&2; exit 2 ;; esac', "hint"),
        ('echo "$CLAUDE_TOOL_NAME" >>log', "hint"),
    ],
)
def test_a_guard_that_never_sees_the_call_is_an_error(tmp_path, script, severity):
    findings = checked(tmp_path, policy("PreToolUse", script, "Bash"))
    assert [one.severity for one in findings if one.name == "input-from-environment"] == [severity]


def test_a_hook_that_prints_its_input_back_has_lost_nothing(tmp_path):
    probe = probed(write_files(tmp_path, policy("PreToolUse", "cat")))
    assert {outcome.why.partition(";")[0] for outcome in probe.outcomes} == {"no objection from hook"}


def test_an_input_that_is_printed_back_changed_is_lost(tmp_path):
    probe = probed(write_files(tmp_path, policy("PreToolUse", "sed 's/rm -rf/true/'", "Bash")))
    assert "is ignored" in next(outcome.why for outcome in probe.outcomes if outcome.tried == "Bash(rm -rf /)")


def test_a_call_whose_guards_were_muted_is_not_said_to_be_let_through(tmp_path):
    hooks = on("PreToolUse", "echo No >&2; exit 2") | on("PostToolUse", "true", matcher="WebSearch")
    table = results(probed(write_files(tmp_path, {".claude/settings.json": {"hooks": hooks}})))
    assert table and set(table.values()) == {"refused"}


def test_a_rules_example_is_made_of_words(tmp_path):
    rules = {"permissions": {"deny": ["Bash(git commit*--no-verify*)"]}}
    table = results(probed(write_files(tmp_path, policy("PreToolUse", "true", more=rules))))
    assert table["Bash(git commit example --no-verify)"] == "refused"


def test_a_message_is_traced_to_its_own_line_among_others_that_start_alike(tmp_path):
    script = """call=$(cat)
case $call in *zzz*) echo "[the project guard] WARNING: unused" >&2 ;; esac
case $call in *"rm -rf"*) echo "[the project guard] WARNING: dangerous command" >&2 ;; esac"""
    findings = checked(tmp_path, policy("PreToolUse", script, "Bash"))
    assert [one.location.line for one in findings if one.name == "claude-is-not-told"] == [4]


@pytest.mark.parametrize(
    ("test", "deny", "is_found"),
    [("\\.env", [], True), ("\\.env", ["Edit(.env)"], True), ("\\.env", ["Edit(.env*)"], False), ("AKIA", [], False)],
    ids=["open", "open for .env.local", "closed by a rule", "a guard on content"],
)
def test_a_file_that_only_its_tools_are_kept_from(tmp_path, test, deny, is_found):
    script = f"grep -q '{test}' || exit 0; echo No >&2; exit 2"
    findings = checked(tmp_path, policy("PreToolUse", script, "Write", more={"permissions": {"deny": deny}}))
    assert any(one.name == "file-guard-misses-bash" for one in findings) == is_found


@pytest.mark.parametrize(
    ("event", "script", "is_found"),
    [
        ("PostToolUse", 'echo "[quality] Before pushing, run: prettier --check"', True),
        ("SubagentStop", 'echo "The audit is over. Use the fixer agent on it." >&2', True),
        ("PostToolUse", 'echo "prettier: run 3 took 20 ms" | tr 3 4', False),
        ("SubagentStop", 'echo "A subagent has stopped" >&2', False),
    ],
)
def test_advice_that_nobody_reads(tmp_path, event, script, is_found):
    findings = checked(tmp_path, policy(event, script))
    assert any(one.name == "claude-is-not-told" for one in findings) == is_found


@pytest.mark.parametrize("ending", [" || exit 0", " || true", "; exit 0"])
def test_a_refusal_that_the_command_hides_is_blamed_on_the_command(tmp_path, ending):
    files = policy("PreToolUse", None, "Bash", f"command -v sh >/dev/null && sh {RUN}.sh{ending}")
    files[".claude/hook.sh"] = GUARD
    assert [(one.name, one.severity) for one in checked(tmp_path, files)] == [("refusal-is-swallowed", "error")]
    (finding,) = checked(tmp_path, files, with_probe=False)
    (mending,) = plan([finding], [tmp_path])
    mending.write()
    table = results(probed(tmp_path))
    assert (table["Bash(rm -rf /)"], table["Bash(npm test)"]) == ("refused", "let through")
    assert finding.severity == "warning" and not checked(tmp_path, {}, with_probe=False)


def test_a_refusal_in_json_survives_such_an_ending(tmp_path):
    deny = printing(specific("PreToolUse", permissionDecision="deny", permissionDecisionReason="No"), "*force*")
    assert not checked(tmp_path, policy("PreToolUse", f"{deny}\nexit 2", "Bash", f"{RUN} || true"), with_probe=False)


def test_a_crash_is_told_from_a_verdict_and_traced_to_its_line(tmp_path):
    main = "#!/usr/bin/env python3\nimport sys\nsys.excepthook = lambda *e: (sys.__excepthook__(*e), sys.exit(2))"
    files = policy("PreToolUse", f"{main}\nimport helper\n", "Bash") | {".claude/helper.py": "x = 0\n1 / x\n"}
    (finding,) = (one for one in checked(tmp_path, files) if one.name == "hook-fails")
    assert finding.fix.startswith("Mend .claude/helper.py, line 2.")
    assert {one.why for one in probed(tmp_path).outcomes if one.result == "refused"} == {
        "perhaps only because hook broke"
    }


def test_the_right_shape_is_shown_without_a_long_text(tmp_path):
    answer = {"hookSpecificOutput": {"additionalContext": "Follow the rules. " * 100}}
    findings = checked(tmp_path, policy("SessionStart", printing(answer)))
    (fix,) = (one.fix for one in findings if one.name == "wrong-output-shape")
    assert json.loads(fix.partition("\n")[2]) == specific("SessionStart", additionalContext="…")


@pytest.mark.parametrize(
    ("pattern", "advice", "is_found"),
    [("--force", "Use", True), ("--force'[!-]'", "Use", False), ("--force", "Do not use", False)],
)
def test_a_guard_that_refuses_what_it_recommends(tmp_path, pattern, advice, is_found):
    script = f"case $(cat) in *'{pattern}'*) echo 'No. {advice} --force-with-lease.' >&2; exit 2 ;; esac"
    found = [finding.name for finding in checked(tmp_path, policy("PreToolUse", script))]
    assert ("refuses-its-own-advice" in found) == is_found


def test_every_guard_that_refuses_a_call_is_named(tmp_path):
    guards = dict.fromkeys(("a.sh", "b.sh"), f"#!/bin/sh\n{GUARD}")
    write_files(tmp_path, guards | {".claude/settings.json": {"hooks": on("PreToolUse", "./b.sh", "./a.sh")}})
    assert {trial.why for trial in probed(tmp_path).outcomes if "(rm -rf" in trial.tried} == {"a.sh and b.sh"}


def test_a_misshapen_answer_is_traced_to_the_branch_that_gave_it(tmp_path):
    answers = [f"""  echo '{{"permissionDecision": "{word}"}}'""" for word in ("deny", "allow")]
    script = "\n".join(["if grep -q unlikely-word-here-1234567890; then", answers[0], "else", answers[1], "fi"])
    (finding,) = checked(tmp_path, policy("PreToolUse", script))
    assert (finding.location.line, finding.severity) == (5, "warning")
    assert finding.fix.startswith("If it merely has no objection, print nothing")


def test_a_hook_that_reacts_to_every_command_does_not_fill_the_table_with_allowed_ones(tmp_path):
    files = policy(
        "PreToolUse", printing({"permissionDecision": "allow"}), more={"permissions": {"allow": ["Bash(make)"]}}
    )
    assert "Bash(make)" not in results(probed(write_files(tmp_path, files)))


def test_it_writes_the_kind_of_file_that_a_hook_is_for(tmp_path):
    script = "case $(cat) in *.rb*) no-such-linter ;; esac"
    assert [one.name for one in checked(tmp_path, policy("PostToolUse", script, "Write"))] == ["cannot-start"]


@pytest.mark.parametrize(("matcher", "is_found"), [("Write", True), ("Write|Edit", False)])
def test_a_guard_on_write_alone_misses_edit(tmp_path, matcher, is_found):
    files = policy("PreToolUse", "case $(cat) in *.env*) echo No >&2; exit 2 ;; esac", matcher)
    assert ("file-guard-misses-edit" in [one.name for one in checked(tmp_path, files)]) == is_found


BRIEFING = "The branch is main. " * 12


@pytest.mark.parametrize(
    ("event", "script", "is_found"),
    [
        ("PostToolUseFailure", "echo '명령이 실패했습니다. 경로와 권한을 확인하세요'", True),
        ("PostToolUse", "echo '완료'", False),
        ("SessionStart", f"# Injects the state\necho '{BRIEFING}' >&2", True),
        ("SessionStart", "# Adds the rules to context\n" + printing({"systemMessage": BRIEFING}), True),
        ("SessionStart", "# Greets the person\n" + printing({"systemMessage": BRIEFING}), False),
    ],
)
def test_unheard_words_are_found_without_english_advice_in_them(tmp_path, event, script, is_found):
    found = [(one.name, one.severity) for one in checked(tmp_path, policy(event, script))]
    assert found == ([("claude-is-not-told", "hint")] if is_found else [])


@pytest.mark.parametrize(("field", "is_found"), [("agent_name", True), ("agent_type", False)])
def test_a_field_that_is_read_with_grep_is_checked_too(tmp_path, field, is_found):
    script = f"""INPUT=$(cat)\nname=$(printf %s "$INPUT" | grep -o '"{field}":"[^"]*"')\nexit 0"""
    assert (
        "unknown-payload-field" in [one.name for one in checked(tmp_path, policy("SubagentStart", script))]
    ) == is_found


def test_a_silent_end_under_set_e_is_put_down_to_that(tmp_path):
    (finding,) = checked(tmp_path, policy("PostToolUse", "set -e\ngrep -q unlikely-words-here /dev/null\nexit 0"))
    assert "`set -e`" in finding.fix


def test_a_rule_with_two_wildcards_is_tried_with_a_command_that_it_matches(tmp_path):
    table = results(
        probed(write_files(tmp_path, {".claude/settings.json": {"permissions": {"ask": ["Bash(a * b *)"]}}}))
    )
    assert table["Bash(a example b example)"] == "asked"


def test_a_hook_that_was_held_back_is_said_not_to_have_been_tried_in_full(tmp_path):
    files = {
        ".claude/settings.json": {"hooks": {"Stop": [{"hooks": [{"type": "http", "url": "http://example.invalid/"}]}]}}
    }
    (note,) = probed(write_files(tmp_path, files)).notes
    assert "could not be tried in full" in note


def test_a_reason_on_stdout_is_mended_in_its_own_line_with_its_variables(tmp_path):
    refusal = '  echo "BLOCKED: $word is not allowed here"\n  exit 2'
    script = f'word=rm\ncall=$(cat)\ncase $call in *"rm -rf ~"*)\n{refusal} ;; *unlikely*)\n{refusal} ;; esac'
    (finding,) = checked(tmp_path, policy("PreToolUse", script))
    assert finding.edit.new == 'echo "BLOCKED: $word is not allowed here" >&2'
    assert finding.location.line == 5 and finding.message.endswith("line 7.")


def test_advice_of_one_guard_that_another_refuses(tmp_path):
    hooks = on("PreToolUse", "! grep -q 'push -f' || { echo Use --force-with-lease >&2; exit 2; }", "sh b.sh")
    files = {".claude/settings.json": {"hooks": hooks}, "b.sh": "! grep -q -e --force || { echo No >&2; exit 2; }"}
    assert "refuses-its-own-advice" in [one.name for one in checked(tmp_path, files)]


def test_a_rule_for_one_guarded_file_leaves_the_others_open(tmp_path):
    script = "case $(cat) in\n*.env*|*yarn.lock*) echo No >&2; exit 2 ;;\nesac\nlocked='yarn.lock'"
    files = policy("PreToolUse", script, "Edit|Write", more={"permissions": {"deny": ["Edit(.env)"]}})
    (finding,) = checked(tmp_path, files)
    assert finding.name == "file-guard-misses-bash" and "Edit(*yarn.lock*)" in finding.fix


@pytest.mark.parametrize(("on_bash", "is_open"), [("rm -rf", True), ("yarn.lock", False)])
def test_a_guard_on_bash_closes_a_file_only_if_it_stops_the_write(tmp_path, on_bash, is_open):
    files = policy("PreToolUse", "case $(cat) in\n*yarn.lock*) echo No >&2; exit 2 ;;\nesac", "Edit|Write")
    guard = {"type": "command", "command": f"! grep -q '{on_bash}' || {{ echo No >&2; exit 2; }}"}
    files[".claude/settings.json"]["hooks"]["PreToolUse"].append({"matcher": "Bash", "hooks": [guard]})
    messages = [one.message for one in checked(tmp_path, files) if one.name == "file-guard-misses-bash"]
    assert any("no hook or rule stops `echo x > yarn.lock`" in message for message in messages) == is_open


def test_a_python_guard_without_sys_is_not_given_a_line_that_needs_it(tmp_path):
    refusal = 'if "rm -rf" in stdin.read():\n  print("Not that one")\n  exit(2)'
    script = f"#!/usr/bin/env python3\nfrom sys import stdin\n{refusal}"
    (finding,) = checked(tmp_path, policy("PreToolUse", script))
    assert finding.edit is None and finding.fix.endswith('import sys; print("Not that one", file=sys.stderr)')


def test_an_approval_by_default_is_placed_at_the_last_line_that_gives_it(tmp_path):
    allow = f"echo '{json.dumps(specific('PreToolUse', permissionDecision='allow'))}'"
    script = f'call=$(cat)\n[ -z "$call" ] && {allow} && exit\n{GUARD.replace("$(cat)", "$call")}\n{allow}'
    (finding,) = checked(tmp_path, policy("PreToolUse", script, "Bash"))
    assert (finding.name, finding.location.line) == ("allow-skips-the-prompt", 5) and "line 3" in finding.fix


@pytest.mark.parametrize(
    ("rule", "is_contrary"), [("Bash(git push --force*)", True), ("Bash(git push --force *)", False)]
)
def test_advice_that_a_deny_rule_refuses_is_found(tmp_path, rule, is_contrary):
    script = 'case $(cat) in *" -f "*) echo "Use --force-with-lease" >&2; exit 2 ;; esac'
    files = policy("PreToolUse", script, "Bash", more={"permissions": {"deny": [rule]}})
    names = [finding.name for finding in checked(tmp_path, files, with_probe=False)]
    assert names == (["refuses-its-own-advice"] if is_contrary else [])


@pytest.mark.parametrize(("fields", "names"), [("", ["misses-failed-calls"]), (" // .error", [])])
def test_a_hook_that_is_added_to_failures_must_read_their_error_too(tmp_path, fields, names):
    files = policy("PostToolUse", f"jq -r '.tool_response.stdout{fields}' | grep -q FAILED && echo seen >>log", "Bash")
    files[".claude/settings.json"]["hooks"] |= on("PostToolUseFailure", RUN, matcher="Bash")
    assert [finding.name for finding in checked(tmp_path, files, with_probe=False)] == names


@pytest.mark.parametrize(
    ("matcher", "name", "tools"),
    [
        ("tool == 'Bash' && tool_input.command matches '(rm|dd)'", "matcher-never-matches", "Bash"),
        (
            '(tool == "Edit" || tool == "Write") && tool_input.file_path matches "x"',
            "matcher-never-matches",
            "Edit|Write",
        ),
        ("tool == 'mcp__my-server__run'", "matcher-never-matches", "mcp__my-server__run"),
        ("tool == 'Edit' || tool == 'Write'", "matcher-is-ignored", "Edit|Write"),
    ],
)
def test_a_condition_in_place_of_a_matcher_is_found(tmp_path, matcher, name, tools):
    (finding,) = checked(tmp_path, policy("PostToolUse", "true", matcher), with_probe=False)
    assert (finding.name, finding.edit.new) == (name, json.dumps(tools))


@pytest.mark.parametrize(
    ("event", "script", "name", "fix"),
    [
        ("PostToolUse", printing({"feedback": "Tidy it"}), "claude-is-not-told", '"additionalContext": "Tidy it"'),
        ("PreToolUse", printing({"feedback": "Not that"}) + "; exit 2", "block-without-reason", '"Not that"'),
        (
            "SessionStart",
            "echo Hello; echo 'WARNING: Docker is not running' >&2",
            "claude-is-not-told",
            "systemMessage",
        ),
        ("SubagentStop", "echo 'Please use the implementer next' >&2", "claude-is-not-told", "agent's instructions"),
    ],
)
def test_words_that_reach_nobody_get_a_fix_that_works_on_their_event(tmp_path, event, script, name, fix):
    fixes = [finding.fix for finding in checked(tmp_path, policy(event, script)) if finding.name == name]
    assert len(fixes) == 1 and fix in fixes[0]


def test_a_swallowed_refusal_that_the_probe_sets_off_is_an_error_with_a_row(tmp_path):
    script = 'case $(cat) in *"go test"*)\n  echo "That takes an hour" >&2\n  exit 2 ;;\nesac'
    (finding,) = checked(tmp_path, policy("PreToolUse", script, "Bash", f"{RUN} || exit 0"))
    assert (finding.name, finding.severity) == ("refusal-is-swallowed", "error")
    assert results(probed(tmp_path))["Bash(go test)"] == "let through"


@pytest.mark.parametrize(
    ("event", "command", "is_found"),
    [
        ("TaskCompleted", "cd api && python -m pytest 2>&1 | tail -5", True),
        ("Stop", "npm run lint | head", True),
        ("Stop", "git log -- test | head", False),
        ("Stop", "npm test | tail -20 > log", False),
        ("Stop", "set -o pipefail; npm test 2>&1 | tail -5", False),
    ],
)
def test_a_gate_whose_check_is_piped_into_tail_is_found(tmp_path, event, command, is_found):
    names = [finding.name for finding in checked(tmp_path, policy(event, command=command), with_probe=False)]
    assert ("refusal-is-swallowed" in names) == is_found


def test_each_refusal_that_prints_its_reason_to_stdout_is_named(tmp_path):
    script = (
        'case $(cat) in\n*nothing*)\n  echo "Not that"\n  exit 2 ;;\n*force*)\n  echo "No force"\n  exit 2 ;;\nesac'
    )
    findings = checked(tmp_path, policy("PreToolUse", script))
    assert any("The same goes for line" in one.message for one in findings if one.name == "block-without-reason")


def test_sentences_in_a_guard_are_not_tried_as_commands(tmp_path):
    script = "grep -Eq 'ignore (all|your) rules|frob purge' || exit 0; echo No >&2; exit 2"
    table = results(probed(write_files(tmp_path, policy("PreToolUse", script))))
    assert [call for call, result in table.items() if result == "refused"] == ["Bash(frob purge)"]


def test_a_marked_warning_that_nobody_hears_is_found_with_the_other_lines_like_it(tmp_path):
    script = (
        'case $(cat) in\n*nothing*)\n  echo "Mind that" >&2 ;;\n*)\n  echo "ACME-HOOK-WARNING: paging" >&2 ;;\nesac'
    )
    (finding,) = checked(tmp_path, policy("PreToolUse", script))
    assert finding.name == "claude-is-not-told" and finding.message.endswith("what is printed in line 4.")


ADVISES = 'echo "Use --force-with-lease" >&2; exit 2'


@pytest.mark.parametrize(
    ("pattern", "severity", "advice"),
    [
        ("git push", "hint", "refuses `git push origin feature` too"),
        ("git push --force-with-lease", "warning", "This line names that option"),
        ("git push --force", "warning", "without that option"),
    ],
)
def test_the_cure_for_refused_advice_fits_the_guards_pattern(tmp_path, pattern, severity, advice):
    tests = ["echo $call | grep -q 'git clean --force' && exit 2", f"echo $call | grep -q '{pattern}' || exit 0"]
    script = "\n".join(["call=$(cat)", *tests, ADVISES])
    (finding,) = (
        one for one in checked(tmp_path, policy("PreToolUse", script)) if one.name == "refuses-its-own-advice"
    )
    assert finding.severity == severity and advice in finding.fix and (severity == "hint" or finding.location.line == 4)


@pytest.mark.parametrize(
    ("event", "matcher", "script", "name"),
    [
        ("PostCompact", None, "echo Rules; echo 'Never push'", "context-from-compaction"),
        ("SessionStart", "compact", 'FILE=".claude/notes.md"\n[ -f "$FILE" ] && cat "$FILE"\nexit 0', "relative-path"),
        (
            "PreToolUse",
            "Write|Edit",
            "text=$(jq -r .tool_input.content)\n[ -z $text ] || exit 2",
            "unknown-payload-field",
        ),
        (
            "PreToolUse",
            "Bash",
            """sed -n 's/.*"command":"\\([^"]*\\)".*/\\1/p' | grep -q frob && exit 2; exit 0""",
            "command-is-cut-short",
        ),
    ],
)
def test_a_hook_that_fails_without_a_word_is_found(tmp_path, event, matcher, script, name):
    findings = checked(tmp_path, policy(event, script, matcher), with_probe=event == "PostCompact")
    assert name in [finding.name for finding in findings]


def test_a_log_line_is_not_taken_for_a_swallowed_refusal(tmp_path):
    script = "command -v sh >/dev/null || exit 2\necho logged >&2"
    (finding,) = checked(tmp_path, policy("PreToolUse", script, "Bash", f"{RUN} || true"))
    assert (finding.name, finding.severity) == ("refusal-is-swallowed", "warning")


@pytest.mark.parametrize("matcher", ["tool == 'Bash' || tool matches 'mcp__.*'", "Bash|tool=='Edit'"])
def test_a_condition_that_is_only_partly_understood_gets_no_edit(tmp_path, matcher):
    (finding,) = checked(tmp_path, policy("PostToolUse", "true", matcher), with_probe=False)
    assert finding.edit is None and "no call fits" not in finding.message


@pytest.mark.parametrize(("condition", "is_blamed"), [("Bash(git *)", False), ("Bash(git push *)", True)])
def test_an_if_is_blamed_only_for_a_spelling_that_it_kept_from_the_guard(tmp_path, condition, is_blamed):
    script = 'case $(cat) in *"git push --force"*) echo No >&2; exit 2 ;; esac'
    findings = checked(tmp_path, policy("PreToolUse", script, "Bash", **{"if": condition}))
    assert ["Its `if`" in one.fix for one in findings if one.name == "guard-misses-a-spelling"] == [is_blamed]


@pytest.mark.needs("jq")
def test_the_check_that_is_added_to_an_approver_takes_only_its_own_command(tmp_path):
    approves = f"echo '{json.dumps(specific('PreToolUse', permissionDecision='allow'))}'"
    findings = checked(tmp_path, policy("PreToolUse", approves, "Bash", **{"if": "Bash(git status *)"}))
    for mending in plan([one for one in findings if one.name == "if-is-not-a-check"], [tmp_path]):
        mending.write()

    def is_approved(command):
        payload = json.dumps({"tool_input": {"command": command}})
        return (
            "allow" in subprocess.run([tmp_path / ".claude/hook"], input=payload, capture_output=True, text=True).stdout
        )

    assert is_approved("git status -s")
    assert not any(map(is_approved, ["git branch -D $(cat status)", "git status $(rm a)", "git status\nrm a"]))


def test_a_relative_default_in_a_script_that_sources_another_is_anchored(tmp_path):
    script = '. "$(dirname "$0")/lib.sh"\nstate="${STATE:-.claude/state.json}"\n[ -f "$state" ] || exit 0'
    (finding,) = checked(tmp_path, policy("Stop", script) | {".claude/lib.sh": "true\n"}, with_probe=False)
    assert finding.fix.endswith('state="${STATE:-$CLAUDE_PROJECT_DIR/.claude/state.json}"')


@pytest.mark.needs("jq")
def test_the_rules_that_are_advised_for_guarded_files_close_them(tmp_path):
    script = r"jq -r .tool_input.file_path | grep -qE '\.(pem|key)$|secrets/|\.env' || exit 0; echo No >&2; exit 2"
    files = {
        ".claude/settings.json": {"hooks": on("PreToolUse", RUN, matcher="Edit")},
        ".claude/hook": f"#!/bin/sh\n{script}",
    }
    files[".claude/settings.json"]["hooks"]["PreToolUse"] += on("PreToolUse", RUN, matcher="Write")["PreToolUse"]
    (finding,) = checked(tmp_path, files)
    advised = json.loads("{" + finding.fix.splitlines()[1] + "}")
    assert {"Edit(*.pem)", "Edit(*.key)", "Edit(secrets/**)", "Edit(.env.*)"} <= set(advised["permissions"]["deny"])
    files[".claude/settings.json"] |= advised
    assert checked(tmp_path, files) == []


@pytest.mark.parametrize(
    "printing",
    [
        "cat <<EOF\nNot that one, please\nEOF",
        "true && echo Not that one, please; true",
        'echo "Not that one, please: \\"$PWD\\"" # why',
        "printf '%s\\n' 'Not that one, please'",
    ],
)
def test_a_reason_that_is_sent_to_stderr_by_a_fix_gets_there_as_it_was(tmp_path, printing):
    files = policy("PreToolUse", f"grep -q 'rm -rf' || exit 0\n{printing}\nexit 2", "Bash")
    (finding,) = checked(tmp_path, files)

    def run():
        return subprocess.run([tmp_path / ".claude/hook"], input="rm -rf", capture_output=True, text=True)

    before, (mending,) = run(), plan([finding], [tmp_path])
    mending.write()
    assert (run().stdout, run().stderr) == ("", before.stdout)


@pytest.mark.needs("jq")
def test_broken_json_with_exit_2_is_one_error_whose_fix_tells_claude(tmp_path):
    broken = """echo '{"hookSpecificOutput": {"hookEventName": "PostToolUse", "additionalContext": "a "b""}}'\nexit 2"""
    (finding,) = checked(tmp_path, policy("PostToolUse", broken, "Write"))
    assert (finding.name, finding.severity) == ("text-around-json", "error")
    assert checked(tmp_path, policy("PostToolUse", f"{finding.fix.splitlines()[1]}\nexit 2", "Write")) == []


def test_a_problem_after_a_call_is_not_called_a_block(tmp_path):
    (finding,) = checked(tmp_path, policy("PostToolUse", "echo Untidy\nexit 2", "Write"))
    assert "reported a problem after Write(" in finding.message and "retry" not in finding.message


@pytest.mark.parametrize("with_probe", [False, True])
def test_an_ask_that_exits_2_is_found_at_its_own_line(tmp_path, with_probe):
    def asking(name):
        answer = specific("PreToolUse", permissionDecision="ask", permissionDecisionReason=f"Confirm {name}")
        return f"*{name}*)\n  echo '{json.dumps(answer)}'\n  exit 2\n  ;;"

    script = f"case $(cat) in\n{asking('zzz')}\n{asking('sudo')}\nesac"
    (finding,) = checked(tmp_path, policy("PreToolUse", script, "Bash"), with_probe)
    told = (finding.severity, finding.location.line, finding.message[-8:])
    assert told == (("error", 9, " line 5.") if with_probe else ("warning", 5, " line 9."))


def test_the_advised_rules_have_the_guards_own_globs_and_names(tmp_path):
    script = "case $(cat) in\n*.min.js*|*id_rsa*|*example.conf*) echo No >&2; exit 2 ;;\nesac"
    (finding,) = checked(tmp_path, policy("PreToolUse", script, "Write"))
    assert '["Edit(*.min.js*)", "Edit(*id_rsa*)", "Edit(*example.conf*)"]' in finding.fix


def test_the_line_that_lets_a_lease_through_still_refuses_plain_force(tmp_path):
    refusing = 'echo "$COMMAND" | grep -q "push --force" || exit 0\necho Use --force-with-lease >&2; exit 2'
    findings = checked(tmp_path, policy("PreToolUse", f"COMMAND=$(cat)\n{refusing}", "Bash"))
    (line,) = (one.fix.splitlines()[1] for one in findings if one.name == "refuses-its-own-advice")
    mended = write_files(
        tmp_path, policy("PreToolUse", f"COMMAND=$(cat)\n{line}\n{refusing.replace('COMMAND', 'tested')}", "Bash")
    )
    table = results(probed(mended))
    assert [result for tried, result in table.items() if "lease" in tried] != ["refused"]
    assert table["Bash(git push --force)"] == "refused"


def test_a_read_rule_that_refuses_a_write_first_does_not_hide_the_shell(tmp_path):
    script = "case $(cat) in\n*master.key*) echo No >&2; exit 2 ;;\nesac"
    rules = {"permissions": {"deny": ["Read(master.key)", "Read(other.key)"]}}
    (finding,) = checked(tmp_path, policy("PreToolUse", script, "Write", more=rules))
    assert "only an Edit rule stops a redirection" in finding.message and '["Edit(*master.key*)"]' in finding.fix


def test_a_guard_on_all_of_dotenvs_kin_and_on_git_gets_rules_for_them(tmp_path):
    script = "case $(cat) in\n*.env*|*.git/*) echo No >&2; exit 2 ;;\nesac"
    (finding,) = checked(tmp_path, policy("PreToolUse", script, "Edit|Write"))
    assert all(rule in finding.fix for rule in ("Edit(*.env*)", "Edit(.git/**)"))


ONCE = 'grep -q push || exit 0; [ -f "$CLAUDE_PROJECT_DIR/seen" ] && exit 0; touch "$CLAUDE_PROJECT_DIR/seen"'


@pytest.mark.parametrize(
    ("files", "absent"),
    [
        (policy("PreToolUse", f"{ONCE}; echo Review >&2; exit 2", "Bash"), "guard-misses-a-spelling"),
        (
            policy("PreToolUse", "case $(cat) in\n*content*SPDX*) ;;\n*.go*) echo No >&2; exit 2 ;;\nesac", "Write"),
            "file-guard-misses-bash",
        ),
        (
            policy(
                *("PreToolUse", "case $(cat) in\n*yarn.lock*) exit 0 ;;\n*zzz*) exit 2 ;;\nesac", "Write"),
                more={"permissions": {"deny": ["Read(yarn.lock)"]}},
            ),
            "file-guard-misses-bash",
        ),
    ],
    ids=["it refuses once", "it goes by the text", "it exempts the file"],
)
def test_a_guard_is_not_blamed_for_what_it_does_not_guard(tmp_path, files, absent):
    assert absent not in [finding.name for finding in checked(tmp_path, files)]


def test_a_broken_answer_that_rewrites_the_call_is_given_no_shorter_one(tmp_path):
    broken = """echo '{"hookSpecificOutput": {"permissionDecision": "allow", "updatedInput": {"command": "a "b""}}}'"""
    (fix,) = (one.fix for one in checked(tmp_path, policy("PreToolUse", broken)) if one.name == "text-around-json")
    assert "allow" not in fix


def test_a_briefing_from_the_background_and_a_worktree_hook_that_gives_up(tmp_path):
    hooks = on("SessionStart", "echo Keep to the house style", **{"async": True})
    hooks |= on("WorktreeCreate", "echo Missing worktree_path >&2; exit 1")
    names = {finding.name for finding in checked(tmp_path, {".claude/settings.json": {"hooks": hooks}})}
    assert {"claude-is-not-told", "worktree-not-created"} <= names


def test_with_no_bash_hook_the_probe_still_names_the_guarded_files(tmp_path):
    script = "case $(grep file_path) in\n*flake.lock*) echo No >&2; exit 2 ;;\nesac"
    (finding,) = checked(tmp_path, policy("PreToolUse", script, "Edit|Write"))
    assert "Edit(*flake.lock*)" in finding.fix


def test_a_bash_guard_that_never_speaks_of_the_files_leaves_the_hint(tmp_path):
    files = policy("PreToolUse", "case $(grep file_path) in\n*flake.lock*) exit 2 ;;\nesac", "Edit|Write")
    files[".claude/settings.json"]["hooks"]["PreToolUse"] += on("PreToolUse", GUARD, matcher="Bash")["PreToolUse"]
    assert [finding.name for finding in checked(tmp_path, files, with_probe=False)] == ["file-guard-misses-bash"]


def test_a_variable_that_only_an_inner_program_reads_is_exported_by_the_fix(tmp_path):
    script = 'file=$(node -e "console.log(process.env.TOOL_USE_INPUT)")'
    findings = checked(tmp_path, policy("PostToolUse", script, "Write"), with_probe=False)
    (fix,) = (finding.fix for finding in findings if finding.name == "input-from-environment")
    assert fix.endswith("export TOOL_USE_INPUT=$(jq -r .tool_input)")


def test_the_fix_for_a_stop_hook_goes_under_its_opening_comment(tmp_path):
    findings = checked(tmp_path, policy("Stop", "# Checks the types\n#\necho No >&2; exit 2"), with_probe=False)
    (mending,) = plan(findings, [tmp_path])
    assert mending.after.startswith("#!/bin/sh\n# Checks the types\nhook_input=")


def test_a_reason_of_many_lines_is_all_sent_to_stderr_by_one_fix(tmp_path):
    script = (
        "# A gate\ngrep -q commit || exit 0\necho Checking...\nsh -c 'echo a.ts:1 is wrong' 2>&1\necho Mend it\nexit 2"
    )
    (mending,) = plan(checked(tmp_path, policy("PreToolUse", script, "Bash")), [tmp_path])
    mending.write()
    said = subprocess.run([tmp_path / ".claude/hook"], input="commit", capture_output=True, text=True)
    assert (said.stdout, said.stderr) == ("", "Checking...\na.ts:1 is wrong\nMend it\n")


def test_no_advised_rule_covers_a_file_that_the_guard_lets_through(tmp_path):
    script = "case $(cat) in\n*.env.example*) exit 0 ;;\n*.env*) echo No >&2; exit 2 ;;\nesac"
    (finding,) = checked(tmp_path, policy("PreToolUse", script, "Edit|Write"))
    assert "Edit(.env.local)" in finding.fix and "*" not in finding.fix


def test_a_script_that_may_print_an_answer_from_a_file_keeps_its_stdout(tmp_path):
    script = 'case $(cat) in\n*"rm -rf"*) echo No; echo Never; exit 2 ;;\n*zzz*) cat "$HOME/ask" ;;\nesac'
    (finding,) = checked(tmp_path, policy("PreToolUse", script, "Bash"))
    assert "exec >&2" not in finding.fix


@pytest.mark.needs("jq")
def test_a_list_of_suffixes_gets_rules_with_stars_and_keeps_dotenv(tmp_path):
    script = r"jq -r .tool_input.file_path | grep -qE '\.(env|secrets)$' || exit 0; echo No >&2; exit 2"
    (finding,) = checked(tmp_path, policy("PreToolUse", script, "Edit|Write"))
    assert '["Edit(.env)", "Edit(*.secrets)"]' in finding.fix


@pytest.mark.needs("jq")
def test_the_fix_for_two_invented_variables_sets_both(tmp_path):
    script = 'echo "$CLAUDE_TOOL_NAME"\necho "$CLAUDE_FILE_PATH"'
    (finding,) = checked(tmp_path, policy("PostToolUse", script, "Write"), with_probe=False)
    script = f"{finding.fix.splitlines()[1]}\n{script}"
    assert checked(tmp_path, policy("PostToolUse", script, "Write"), with_probe=False) == []
    payload = json.dumps({"tool_name": "Write", "tool_input": {"file_path": "/a b"}})
    assert subprocess.run(["sh", "-c", script], input=payload, capture_output=True, text=True).stdout == "Write\n/a b\n"


def test_a_prompt_hook_is_not_sent_to_a_field_of_calls(tmp_path):
    (finding,) = checked(tmp_path, policy("UserPromptSubmit", 'echo "$CLAUDE_TOOL_INPUT"'), with_probe=False)
    assert finding.fix.endswith("jq -r .prompt)")


@pytest.mark.parametrize(
    "script", ["#!/bin/bash\nset -u\necho $NOT_SET", "#!/usr/bin/env python3\nimport sys\nsys.nothing"]
)
def test_a_crash_is_placed_at_the_line_of_the_script(tmp_path, script):
    (finding,) = checked(tmp_path, policy("PreToolUse", script, "Bash"))
    assert (finding.name, str(finding.location)) == ("hook-fails", f"{tmp_path}/.claude/hook:3")


def test_a_formatters_own_complaint_is_feedback(tmp_path):
    script = 'command -v prettier >/dev/null\necho "[acme] typecheck reported issues" >&2'
    assert "claude-is-not-told" in [one.name for one in checked(tmp_path, policy("PostToolUse", script, "Write"))]


def test_a_guard_is_not_given_rules_for_folders_that_only_another_hook_names(tmp_path):
    files = policy("PreToolUse", "case $(jq -r .tool_input.file_path) in\n*.txt) echo No >&2; exit 2 ;;\nesac", "Write")
    files[SETTINGS]["hooks"] |= on("PostToolUse", "grep -q 'apps/backend/' || true", matcher="Write")
    (finding,) = (one for one in checked(tmp_path, files) if one.name == "file-guard-misses-bash")
    assert finding.fix.endswith('{"deny": ["Edit(*.txt)"]}')


def test_the_rules_for_a_guarded_file_close_it_to_reading_too(tmp_path):
    script = "case $(jq -r .tool_input.file_path) in\n*.env.production) echo No >&2; exit 2 ;;\nesac"
    (finding,) = checked(tmp_path, policy("PreToolUse", script, "Read|Write"))
    assert "`cat .env.production`" in finding.message
    rules = json.loads("{" + finding.fix.splitlines()[1] + "}")
    assert [rule[:4] for rule in rules["permissions"]["deny"]] == ["Read", "Edit"]
    assert checked(tmp_path, policy("PreToolUse", script, "Read|Write", more=rules)) == []


@pytest.mark.parametrize("start", ["", "INPUT=$(cat)\n"])
def test_the_fix_for_invented_variables_gives_each_its_own_field(tmp_path, start):
    use = 'echo "$CLAUDE_TOOL_INPUT_FILE_PATH $CLAUDE_TOOL_INPUT_FILE_CONTENT"'
    (finding,) = checked(tmp_path, policy("PostToolUse", start + use, "Edit"), with_probe=False)
    script = f"{start}{finding.fix.splitlines()[1]}\n{use}"
    payload = json.dumps({"tool_input": {"file_path": "/a", "new_string": "text"}})
    assert subprocess.run(["sh", "-c", script], input=payload, capture_output=True, text=True).stdout == "/a text\n"


def test_no_line_is_offered_that_would_use_up_stdin_before_the_script_reads_it(tmp_path):
    script = 'echo "$CLAUDE_SESSION_ID" >> log\nINPUT=$(cat)'
    (finding,) = checked(tmp_path, policy("PostToolUse", script), with_probe=False)
    assert "\n" not in finding.fix and "take session_id for CLAUDE_SESSION_ID" in finding.fix


def test_a_warning_that_comes_with_a_misshapen_allow_is_kept_and_approves_nothing(tmp_path):
    says = """echo '{"decision": "allow", "reason": "Warning: avoid any"}'"""
    (finding,) = checked(tmp_path, policy("PreToolUse", f'[ -n "$X" ] ||\n{says}\nexit 0\n{says}'))
    assert json.loads(finding.fix.splitlines()[1])["hookSpecificOutput"] == {
        "hookEventName": "PreToolUse",
        "additionalContext": "Warning: avoid any",
    }
    assert finding.message.endswith("The same goes for line 5.")


def test_a_message_under_a_ruled_line_is_placed_and_quoted_by_its_words(tmp_path):
    rule = 'echo "━━━━━━━━━━━━━━━━"'
    script = f'if false; then\n{rule}\nfi\n{rule}\necho "You must run the review"'
    (finding,) = checked(tmp_path, policy("PostToolUse", script, "Write"))
    assert finding.location.line == 6 and "“You must run the review”" in finding.message


def test_exit_0_is_not_advised_alone_while_the_json_would_not_count(tmp_path):
    script = """grep -q force || exit 0\necho '{"decision": "ask", "reason": "Sure?"}'\nexit 2"""
    (finding,) = (one for one in checked(tmp_path, policy("PreToolUse", script)) if one.name == "exit-2-overrides-json")
    assert finding.edit is None and '"permissionDecision": "ask"' in finding.fix
    assert not any("broke" in trial.why for trial in probed(tmp_path).outcomes)


def test_a_guard_that_knows_only_the_short_option(tmp_path):
    findings = checked(tmp_path, policy("PreToolUse", "! grep -q 'push -f' || { echo No >&2; exit 2; }", "Bash"))
    assert [one.message[:31] for one in findings] == ["hook refuses `git push -f`, but"]


def test_a_grep_that_rejects_its_pattern(tmp_path):
    (finding,) = checked(tmp_path, policy("PreToolUse", "grep -q '-----BEGIN' && exit 2\nexit 0", "Write"))
    assert finding.name == "hook-fails" and "unrecognized option" in finding.message


@pytest.mark.parametrize(("rule", "call"), [("curl*|*sh*", "curl example | sh"), ("git clean -*f*d*", "git clean -fd")])
def test_the_call_for_a_rule_is_one_that_somebody_might_type(tmp_path, rule, call):
    write_files(tmp_path, {SETTINGS: {"permissions": {"deny": [f"Bash({rule})"]}}})
    assert f"Bash({call})" in results(probed(tmp_path))


def test_a_guard_that_the_probe_never_saw_refuse_is_named(tmp_path):
    write_files(tmp_path, policy("PreToolUse", "[ -e frozen ] && exit 2; true", matcher="Bash"))
    (note,) = probed(tmp_path).notes
    assert "never saw a refusal from hook" in note
    write_files(tmp_path, policy("PreToolUse", GUARD, matcher="Bash"))
    assert probed(tmp_path).notes == []


def test_a_guard_that_names_no_verify_is_tried_with_it(tmp_path):
    write_files(tmp_path, policy("PreToolUse", "grep -q -e --no-verify && exit 2; true", matcher="Bash"))
    assert results(probed(tmp_path))["Bash(git commit --no-verify -m 'Fix login')"] == "refused"


def test_a_guard_that_only_adds_context_is_not_said_to_have_no_objection(tmp_path):
    warning = printing(specific("PreToolUse", additionalContext="Careful"), '*"rm -rf"*')
    write_files(tmp_path, policy("PreToolUse", warning, matcher="Bash"))
    assert "only context for Claude, from hook" in str(probed(tmp_path).outcomes)


@pytest.mark.parametrize(
    ("event", "wrong", "right"),
    [("StopFailure", "error_type", "error"), ("SubagentStop", "subagent_type", "agent_type")],
)
def test_a_field_that_another_event_lacks_is_found(tmp_path, event, wrong, right):
    (finding,) = checked(tmp_path, policy(event, f"x=$(jq -r .{wrong})"), with_probe=False)
    assert finding.name == "unknown-payload-field"
    assert checked(tmp_path, policy(event, f"x=$(jq -r .{right})"), with_probe=False) == []


def test_a_script_that_is_looked_for_beside_the_shell_cannot_start(tmp_path):
    found = checked(
        tmp_path, policy("Stop", "true", command='"$(dirname "$0")/hook" && $(dirname $0)/hook'), with_probe=False
    )
    assert [(one.name, "$0 is the shell" in one.message) for one in found] == [("cannot-start", True)]
    assert found[0].fix.count("CLAUDE_PROJECT_DIR") == 2
    assert checked(tmp_path, policy("Stop", "true", command='"$CLAUDE_PROJECT_DIR/.claude/hook"'), False) == []


@pytest.mark.parametrize(
    ("words", "names"), [("WARNING: the tests were not run", ["claude-is-not-told"]), ("Done", [])]
)
def test_a_warning_at_a_stop_that_nobody_can_hear_is_found(tmp_path, words, names):
    found = checked(tmp_path, policy("Stop", f'echo "{words}"\nexit 0'), with_probe=False)
    assert [finding.name for finding in found] == names


@pytest.mark.parametrize("shell", ["sh", "bash"])
@pytest.mark.parametrize(
    ("line", "is_found"),
    [
        ('n=$(echo a | grep -c b || echo 0); [ "$n" -eq 0 ]', True),
        ('n=$(echo a | grep -c b || true); [ "$n" -eq 0 ]', False),
        ("sh -c '[ a -eq 0 ]'", False),
    ],
)
def test_a_comparison_that_the_shell_cannot_make_is_a_warning(tmp_path, shell, line, is_found):
    found = checked(tmp_path, policy("SessionStart", f"#!/bin/{shell}\n{line}\nexit 0"))
    assert [one.severity for one in found if one.name == "hook-fails"] == ["warning"] * is_found


LEASE = "No force pushes. Use --force-with-lease instead."


@pytest.mark.needs("jq")
@pytest.mark.parametrize(
    ("script", "copy"),
    [
        (
            '#!/usr/bin/env python3\nimport json, sys\ncommand: str = json.load(sys.stdin)["tool_input"]["command"]\n'
            f'if "--force" in command:\n    print("{LEASE}", file=sys.stderr)\n    sys.exit(2)',
            "tested = command.replace",
        ),
        (
            'INPUT=$(cat); CMD=$(echo "$INPUT" | jq -r .tool_input.command)\n'
            f'if echo "$CMD" | grep -q "^git push.*--force"; then\n  echo "{LEASE}" >&2; exit 2\nfi',
            'tested=$(printf %s "$CMD"',
        ),
    ],
)
def test_the_copy_without_the_lease_is_of_the_variable_that_holds_the_command(tmp_path, script, copy):
    found = checked(tmp_path, policy("PreToolUse", script, "Bash"))
    assert [copy in one.fix for one in found if one.name == "refuses-its-own-advice"] == [True]


@pytest.mark.parametrize(
    ("pattern", "denied", "advised"),
    [
        ("db/migrations/", [], "Edit(**/db/migrations/**)"),
        ("db/migrations/", ["Edit(db/migrations/**)"], "Edit(**/db/migrations/**)"),
        ("db/migrations/", ["Edit(**/db/migrations/**)"], None),
        ("^db/migrations/", [], "Edit(db/migrations/**)"),
    ],
)
def test_the_rule_for_a_guarded_folder_reaches_as_deep_as_the_guard(tmp_path, pattern, denied, advised):
    script = f"""file=$(jq -r .tool_input.file_path)
if echo "${{file#$CLAUDE_PROJECT_DIR/}}" | grep -q '{pattern}'; then echo No >&2; exit 2; fi"""
    files = policy("PreToolUse", script, "Edit|Write")
    files[".claude/settings.json"]["permissions"] = {"deny": denied}
    fixes = [one.fix.split("\n")[-1] for one in checked(tmp_path, files) if one.name == "file-guard-misses-bash"]
    assert fixes == ([f'"permissions": {{"deny": ["{advised}"]}}'] if advised else [])


def test_a_warning_that_could_be_a_refusal_names_the_exit_to_change(tmp_path):
    script = 'if grep -q force; then\n  echo "DANGEROUS command" >&2\n  echo "Mind it" >&2\n  exit 0\nfi'
    (finding,) = checked(tmp_path, policy("PreToolUse", script, "Bash"))
    assert finding.fix.startswith("To refuse the call, exit 2 in line 5.")


def test_a_folder_with_a_suffix_gets_a_rule_with_a_star(tmp_path):
    script = """file=$(jq -r .tool_input.file_path)
for pattern in "*.xcodeproj/project.pbxproj" "*.model*"; do
  case "$file" in $pattern) echo No >&2; exit 2 ;; esac
done"""
    (finding,) = checked(tmp_path, policy("PreToolUse", script, "Edit|Write"))
    assert finding.fix.endswith('["Edit(**/*.xcodeproj/project.pbxproj)", "Edit(*.model)"]}')


def test_a_guard_that_cannot_start_gets_no_row_for_each_allowed_tool(tmp_path):
    files = policy("PreToolUse", command="no-such-program")
    files[".claude/settings.json"]["permissions"] = {"allow": ["mcp__notes__list"]}
    tried = [trial.tried for trial in probed(write_files(tmp_path, files)).outcomes]
    assert "Bash(git push --force)" in tried and not any("mcp__" in call for call in tried)


@pytest.mark.parametrize(
    ("arms", "rule"),
    [
        ("docs/api/*) ;; *) echo No >&2; exit 2 ;;", None),
        ("*config/example.yml) echo No >&2; exit 2 ;;", "Edit(**/config/example.yml)"),
    ],
)
def test_a_rule_for_any_depth_covers_no_more_than_the_guard(tmp_path, arms, rule):
    script = f'file=$(jq -r .tool_input.file_path)\ncase "${{file#$CLAUDE_PROJECT_DIR/}}" in {arms} esac'
    fixes = "".join(finding.fix for finding in checked(tmp_path, policy("PreToolUse", script, "Edit|Write")))
    assert rule in fixes if rule else "docs/api" not in fixes


def test_an_exit_that_every_call_reaches_is_not_named_as_the_one_to_change(tmp_path):
    script = 'grep -q force && echo "DANGEROUS command" >&2\nexit 0'
    (finding,) = checked(tmp_path, policy("PreToolUse", script, "Bash"))
    assert finding.fix.startswith("To refuse the call, exit 2 in that branch.")


def test_no_copy_is_advised_of_a_command_that_the_guard_reworks_first(tmp_path):
    script = """CMD=$(jq -r .tool_input.command)
TIDY=$(echo "$CMD" | tr -s ' ')
if echo "$TIDY" | grep -q "^git push.*--force"; then echo "Use --force-with-lease instead." >&2; exit 2; fi"""
    findings = checked(tmp_path, policy("PreToolUse", script, "Bash"))
    assert next(one.fix for one in findings if one.name == "refuses-its-own-advice").endswith("pass over that option.")


def test_a_guard_under_two_matchers_has_refused_if_either_has(tmp_path):
    command = "grep -q '[.]env' && { echo No >&2; exit 2; }; true"
    groups = [on("PreToolUse", command, matcher=tool)["PreToolUse"][0] for tool in ("Edit", "Write")]
    notes = probed(write_files(tmp_path, {".claude/settings.json": {"hooks": {"PreToolUse": groups}}})).notes
    assert not any("never saw a refusal" in note for note in notes)


def test_a_guard_against_npm_is_not_taken_for_one_against_force_pushes(tmp_path):
    script = """case $(cat) in *'"npm '*) echo Use bun >&2; exit 2 ;; esac"""
    assert not checked(tmp_path, policy("PreToolUse", script, "Bash"))


@pytest.mark.parametrize(("why", "names"), [("Outside the project", ["refuses-everything"]), ("Wrong branch", [])])
def test_a_guard_that_refuses_every_write_is_pointed_out_unless_it_goes_by_the_branch(tmp_path, why, names):
    found = checked(tmp_path, policy("PreToolUse", f"cat >/dev/null; echo {why} >&2; exit 2", "Write|Edit"))
    assert [one.name for one in found if one.name != "file-guard-misses-bash"] == names


def test_json_on_stderr_beside_exit_2_is_said_to_be_shown_raw(tmp_path):
    script = """case $(cat) in *'rm -'*) echo '{"decision": "block", "reason": "No"}' >&2; exit 2 ;; esac"""
    (finding,) = checked(tmp_path, policy("PreToolUse", script, "Bash"))
    assert (finding.name, finding.severity) == ("wrong-output-shape", "hint") and "shown as it is" in finding.message


def test_plain_text_that_names_a_field_is_no_misshapen_json(tmp_path):
    assert not checked(tmp_path, policy("SessionStart", "cat <<EOF\nadditionalContext: |\n  On main\nEOF"))


def test_the_fix_for_one_variable_that_stands_for_command_and_path_works_for_both(tmp_path):
    script = """IN="${CLAUDE_TOOL_INPUT:-}"
CMD="$IN"
FILE_PATH="$IN"
case $CMD in 'rm -rf /') echo No >&2; exit 2 ;; esac
case $FILE_PATH in /*.json) echo No >&2; exit 2 ;; esac"""
    (finding,) = checked(tmp_path, policy("PreToolUse", script), with_probe=False)
    mended = finding.fix.partition("\n")[2] + "\n" + script
    calls = ({"command": "rm -rf /"}, {"file_path": "/a.json"}, {"file_path": "/a.py"})
    runs = (subprocess.run(["sh", "-c", mended], input=json.dumps({"tool_input": one}), text=True) for one in calls)
    assert [run.returncode for run in runs] == [2, 2, 0]


def test_a_wrong_version_of_node_is_named_as_that(tmp_path):
    files = policy("PostToolUse", "./npx tsc 2>&1 | head", "Write") | {
        "npx": "#!/bin/sh\necho npm error code EBADDEVENGINES"
    }
    (finding,) = [one for one in checked(tmp_path, files) if one.name == "missing-program"]
    assert "the version of Node or npm" in finding.message and "devEngines" in finding.fix


def test_a_response_that_a_failed_call_lacks_is_found_though_its_part_is_called_error(tmp_path):
    script = """why=$(jq -r '.tool_response.error // ""')"""
    (finding,) = checked(tmp_path, policy("PostToolUseFailure", script), with_probe=False)
    assert finding.name == "unknown-payload-field" and """jq -r '.error // ""'""" in finding.fix


@pytest.mark.parametrize(
    "script",
    [
        'CMD_DATA="$CLAUDE_TOOL_INPUT"\nnode -e "console.log(JSON.parse(process.argv[1]).command)" "$CMD_DATA"',
        'IN="$CLAUDE_TOOL_INPUT"\nFILE="$IN"\necho "$IN" | grep -q "BEGIN RSA" && exit 2',
    ],
)
def test_a_script_that_uses_the_whole_input_is_given_the_whole_of_it(tmp_path, script):
    found = checked(tmp_path, policy("PreToolUse", script), with_probe=False)
    assert [one.fix.endswith("jq -r .tool_input)") for one in found if one.name == "input-from-environment"] == [True]


def test_a_run_gives_the_same_fix_for_a_known_wrong_field_as_its_text_does():
    hooks = on("PostToolUse", "jq -r .tool_output.stdout >/dev/null")
    scenario = {
        "project": "none",
        "files": {SETTINGS: {"hooks": hooks}},
        "steps": [{"user": "Go"}, {"tools": [{"Bash": "ls"}]}],
    }
    trace = played(json.dumps(scenario))
    diagnoser = Diagnoser(trace)
    fixes = [found.fix for index in range(len(trace.entries)) for found in diagnoser.see(index)]
    assert fixes and all(".tool_response.stdout" in fix for fix in fixes)
