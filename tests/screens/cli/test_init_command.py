import json
import os
import shutil
import subprocess

import pytest

from simulator.common.events import EVENTS
from tests.support import ROOT, hooksim, on, write_files

SETTINGS = ".claude/settings.json"


def contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def test_drafts_reach_a_hook_on_every_event_and_pass_as_they_are(tmp_path):
    hooks = {name: on(name, f"true {name}.")[name] for name in EVENTS}
    hooks |= on("FileChanged", "true changed", matcher=".envrc") | on("WorktreeCreate", "mkdir -p t && echo t")
    write_files(tmp_path, {SETTINGS: {"hooks": hooks}})
    assert hooksim("init", cwd=tmp_path).returncode == 0
    done = hooksim("test", "--fail-under", 100, cwd=tmp_path)
    assert done.returncode == 0 and f"{len(EVENTS)} of {len(EVENTS)} hooks ran without error" in done.stdout, (
        done.stdout
    )


def test_drafts_get_past_matchers_conditions_skills_and_agents(tmp_path):
    groups = [
        on("PreToolUse", "true push", matcher="Bash", **{"if": "Bash(git push *)"}),
        on("PreToolUse", "true mcp", matcher="mcp__github__.*"),
        on("PreToolUse", "true edit", matcher="Edit|Write", **{"if": "Edit(*.ts)"}),
    ]
    hooks = {"PreToolUse": [group["PreToolUse"][0] for group in groups]}
    hooks |= on("SessionStart", "true compact", matcher="compact") | on("UserPromptExpansion", "true x", matcher="ship")
    frontmatter = "---\nname: {0}\ndescription: d\nhooks: {1}\n---\nDo it.\n"
    files = {
        SETTINGS: {"hooks": hooks},
        ".claude/skills/ship/SKILL.md": frontmatter.format("ship", json.dumps(on("Stop", "true skill"))),
        ".claude/agents/critic.md": frontmatter.format("critic", json.dumps(on("PreToolUse", "true agent"))),
    }
    hooksim("init", cwd=write_files(tmp_path, files))
    done = hooksim("test", cwd=tmp_path)
    assert done.returncode == 0 and "7 of 7 hooks ran without error" in done.stdout, done.stdout


def test_it_runs_nothing_replaces_nothing_and_says_what_it_left_out(tmp_path, home):
    hooks = on("Stop", f"touch {os.environ['HOOKSIM_MANAGED_DIR']}/ran") | on("PreToolUse", "true", matcher="bash")
    write_files(tmp_path, {SETTINGS: {"hooks": hooks}, ".claude/settings.local.json": {"hooks": on("Setup", "true")}})
    said = hooksim("init", cwd=tmp_path).stdout
    assert (
        "no draft for true" in said and "Left out: 1 hook" in said and not os.listdir(os.environ["HOOKSIM_MANAGED_DIR"])
    )
    draft = tmp_path / ".claude/scenarios/stop.yaml"
    assert (draft.parent / draft.read_text().split("\n")[0].partition("$schema=")[2]).is_file()
    draft.write_text("mine")
    before = contents(tmp_path)
    assert hooksim("init", cwd=tmp_path).returncode == 0 and contents(tmp_path) == before


def test_a_draft_holds_no_secret(tmp_path):
    write_files(tmp_path, {SETTINGS: {"hooks": on("Stop", "true swordfish-1234")}})
    done = hooksim("init", cwd=tmp_path, env=os.environ | {"MY_TOKEN": "swordfish-1234"})
    assert "swordfish" not in done.stdout + (tmp_path / ".claude/scenarios/stop.yaml").read_text()
    assert hooksim("test", cwd=tmp_path).returncode == 0


def test_a_policy_is_set_beside_existing_settings_and_merged_on_request(tmp_path):
    own = {"model": "opus", "env": {"NAME": "Zoë"}, "hooks": on("Stop", "true")}
    write_files(tmp_path, {SETTINGS: own, ".claude/hooks/advise_on_failure.py": "mine"})
    before = contents(tmp_path)
    said = hooksim("init", "--from", "test-gate", cwd=tmp_path).stdout
    assert before.items() <= contents(tmp_path).items() and "--merge" in said and "it differs from" in said
    (tmp_path / ".claude/hooks/advise_on_failure.py").unlink()
    for _ in range(2):
        hooksim("init", "--from", "test-gate", "--merge", cwd=tmp_path)
        merged = json.loads((tmp_path / SETTINGS).read_text())
        assert merged["env"] == own["env"] and merged["hooks"]["Stop"][:-1] == own["hooks"]["Stop"]
    assert hooksim("test", cwd=tmp_path).returncode == 0


@pytest.mark.parametrize("text", ["{// mine\n}", "[]", '{"hooks": []}', '{"a": 1, "a": 2}'])
def test_a_merge_that_would_lose_something_changes_nothing(tmp_path, text):
    before = contents(write_files(tmp_path, {SETTINGS: text}))
    done = hooksim("init", "--from", "tour", "--merge", cwd=tmp_path)
    assert done.returncode == 2 and "cannot be merged" in done.stderr and contents(tmp_path) == before


def test_bad_input(tmp_path, home):
    assert "Did you mean guard-rails?" in hooksim("init", "--from", "guardrails", cwd=tmp_path).stderr
    assert hooksim("init", "--from", "tour", cwd=home).returncode == 2 and not (home / ".claude").exists()


def test_failing_tests_say_that_their_policy_is_not_merged_yet(tmp_path):
    hooksim("init", "--from", "guard-rails", cwd=write_files(tmp_path, {SETTINGS: {"hooks": on("Stop", "true")}}))
    done = hooksim("test", cwd=tmp_path)
    assert done.returncode == 1 and done.stdout.endswith("hooksim init --from guard-rails --merge\n")
    assert "no longer needed" in hooksim("init", "--from", "guard-rails", "--merge", cwd=tmp_path).stdout
    write_files(tmp_path, {".claude/hooks/guard_commands.py": "pass"})
    done = hooksim("test", cwd=tmp_path)
    assert done.returncode == 1 and "--merge" not in done.stdout


def test_a_guard_that_refuses_every_write_is_muted_for_the_hook_behind_it(tmp_path):
    project = shutil.copytree(ROOT / "tests/fixtures/checking/init-guard-blocks-draft", tmp_path / "project")
    hooksim("init", cwd=project)
    assert "mute:\n    - 'true'\nsteps" in (project / ".claude/scenarios/pre-tool-use-write.yaml").read_text()
    done = hooksim("test", cwd=project)
    assert done.returncode == 0 and "2 of 2 hooks ran without error, and 0 of 1 guard refused" in done.stdout, (
        done.stdout
    )


def test_drafts_get_past_the_projects_permission_rules(tmp_path):
    hooks = on("PostToolUse", "true after", matcher="Bash|WebFetch") | on("PermissionRequest", "true asked")
    rules = {"allow": ["Bash"], "deny": ["Bash(npm test:*)", "WebFetch"]}
    hooksim("init", cwd=write_files(tmp_path, {SETTINGS: {"hooks": hooks, "permissions": rules}}))
    done = hooksim("test", cwd=tmp_path)
    assert done.returncode == 0 and "2 of 2 hooks ran without error" in done.stdout, done.stdout


def test_a_draft_gets_its_prompt_where_the_sandbox_would_spare_it(tmp_path):
    settings = {"hooks": on("Notification", "true"), "sandbox": {"enabled": True}}
    hooksim("init", cwd=write_files(tmp_path, {SETTINGS: settings}))
    assert hooksim("test", cwd=tmp_path).returncode == 0


@pytest.mark.parametrize(
    ("test", "own_file", "acted_on"),
    [
        ("case $f in *.ts|*.tsx) true ;; *) false ;; esac", "README", "ts"),
        ("case $f in *.ts|*.tsx) true ;; *) false ;; esac", "app/page.tsx", "tsx"),
        ("case ${f##*.} in\n  rs|go) true ;;\n  *) false ;;\nesac", "main.py", "rs"),
        ("echo $f | grep -qE '\\.(js|jsx)$'", "main.py", "js"),
        ("echo $f | grep -q '^.*/src/.*\\.js$'", "main.py", "js"),
        ('ext=${f##*.}; [ "$ext" = "go" ]', "main.py", "go"),
        ("case $f in *.md) true ;; *) false ;; esac", "main.go", "md"),
        ("case $f in *.md) false ;; esac", "main.go", "go"),
        ("[ ! -f package.json ] && [ ! -f a.py ]", "main.rb", "rb"),
    ],
)
def test_a_draft_uses_a_file_that_its_hook_acts_on(tmp_path, test, own_file, acted_on):
    script = f"""f=$(sed 's/.*"file_path": *"//; s/".*//')\n{test} || exit 0\necho "Saw ${{f##*/}}" >&2; exit 2"""
    hooks = on("PostToolUse", "sh .claude/hook.sh", matcher="Edit")
    hooksim("init", cwd=write_files(tmp_path, {SETTINGS: {"hooks": hooks}, ".claude/hook.sh": script, own_file: ""}))
    said = [hooksim("run", draft, cwd=tmp_path).stdout for draft in tmp_path.glob(".claude/scenarios/*.yaml")]
    assert any(f"Saw example.{acted_on}" in story for story in said), said


@pytest.mark.parametrize(
    "rules", [{}, {"allow": ["Bash(git *)"], "deny": ["Bash(git reset --hard *)"]}, {"ask": ["Bash"]}]
)
def test_an_adopted_policy_passes_beside_the_projects_own_guard_and_rules(tmp_path, rules):
    guard = "if grep -qE 'force|reset --hard'; then sleep 0.1; echo No >&2; exit 2; fi"
    write_files(tmp_path, {SETTINGS: {"hooks": on("PreToolUse", "sh own.sh"), "permissions": rules}, "own.sh": guard})
    assert "this test mutes" in hooksim("init", "--from", "guard-rails", "--merge", cwd=tmp_path).stdout
    assert "differs" not in hooksim("init", "--from", "guard-rails", "--merge", cwd=tmp_path).stdout
    done = hooksim("test", cwd=tmp_path)
    assert done.returncode == 0, done.stdout
    write_files(tmp_path, {".claude/hooks/guard_commands.py": "pass"})
    assert hooksim("test", cwd=tmp_path).returncode == 1


def test_a_scenario_that_brings_no_hook_mutes_none(tmp_path):
    hooksim("init", "--from", "everyday", cwd=write_files(tmp_path, {SETTINGS: {"hooks": on("PreToolUse", "true")}}))
    assert "1 of 1 hook ran without error" in hooksim("test", cwd=tmp_path).stdout


@pytest.mark.parametrize("own", [{"hooks": {"PreToolUse": [{"command": "true"}]}}, {"disableAllHooks": True}])
def test_a_policy_that_is_merged_in_vain_is_said_not_to_be_in_force(tmp_path, own):
    said = hooksim("init", "--from", "guard-rails", "--merge", cwd=write_files(tmp_path, {SETTINGS: own})).stdout
    assert "The policy is not in force" in said and "hooksim test" not in said


@pytest.mark.needs("git")
def test_a_draft_reaches_an_agents_hook_in_its_worktree_and_no_other_event_stands_in(tmp_path):
    gate = 'sh "$CLAUDE_PROJECT_DIR"/gate.sh'
    own = json.dumps(on("PostToolUse", gate, matcher="Edit"))
    agent = f"---\nname: coder\ndescription: Codes\nisolation: worktree\nhooks: {own}\n---\nCode.\n"
    files = {SETTINGS: {"hooks": on("SubagentStop", gate)}, ".claude/agents/coder.md": agent, "gate.sh": ""}
    hooksim("init", "--isolate", cwd=write_files(tmp_path, files))
    done = hooksim("test", "--fail-under", "100", cwd=tmp_path)
    assert done.returncode == 0, done.stdout
    write_files(tmp_path, {".claude/agents/coder.md": agent.replace('"Edit"', '"Read"')})
    said = hooksim("test", cwd=tmp_path).stdout
    assert "`gate.sh on PostToolUse` to fire, but got: it did not run: matcher Read ≠ Edit" in said


@pytest.mark.needs("git")
def test_scripts_that_git_ignores_are_named_with_a_command_that_commits_them(tmp_path):
    write_files(tmp_path, {".gitignore": ".claude/*\n!.claude/settings.json\n"})
    subprocess.run(["git", "init", "-q"], cwd=tmp_path, check=True)
    command = hooksim("init", "--from", "guard-rails", cwd=tmp_path).stdout.splitlines()[-1]
    assert "script-is-not-shared" in hooksim("check", cwd=tmp_path).stdout
    subprocess.run(command, shell=True, cwd=tmp_path, check=True)
    assert "no mistakes found" in hooksim("check", cwd=tmp_path).stdout
    assert "Git ignores" not in hooksim("init", "--from", "guard-rails", cwd=tmp_path).stdout


def test_a_hook_that_only_echoes_is_not_muted_as_a_guard(tmp_path):
    write_files(tmp_path, {SETTINGS: {"hooks": on("PreToolUse", "echo 'Mind the style'")}})
    hooksim("init", "--from", "guard-rails", "--merge", cwd=tmp_path)
    assert "mute" not in (tmp_path / ".claude/scenarios/guard-rails.yaml").read_text()


def test_a_merge_keeps_the_files_indent(tmp_path):
    write_files(tmp_path, {SETTINGS: '{\n\t"model": "opus"\n}\n'})
    hooksim("init", "--from", "guard-rails", "--merge", cwd=tmp_path)
    assert '\n\t"model": "opus",\n\t"' in (tmp_path / SETTINGS).read_text()


def test_guard_rails_leaves_the_prompt_of_the_projects_own_ask_rule_to_the_person(tmp_path):
    write_files(tmp_path, {SETTINGS: {"permissions": {"ask": ["Bash(git add *)"]}}})
    hooksim("init", "--from", "guard-rails", "--merge", cwd=tmp_path)
    calls = "{Bash: git add ., expect: asked}, {Bash: git switch -c new, expect: {by: approve_local_git.py}}"
    scenario = f"session: {{permission_mode: default}}\nsteps: [{{user: Go}}, {{tools: [{calls}]}}]"
    done = hooksim("test", cwd=write_files(tmp_path, {".claude/scenarios/own.yaml": scenario}))
    assert done.returncode == 0, done.stdout


@pytest.mark.needs("git")
def test_a_draft_does_not_depend_on_what_is_not_committed_yet(tmp_path):
    gate = """#!/bin/sh
        grep -q 'active":true' && exit
        [ -z "$(git status --porcelain)" ] || { echo Commit >&2; exit 2; }
    """
    write_files(tmp_path, {SETTINGS: {"hooks": on("Stop", '"$CLAUDE_PROJECT_DIR"/gate')}, "gate": gate})
    subprocess.run(["git", "init", "-q"], cwd=tmp_path, check=True)
    hooksim("init", cwd=tmp_path)
    assert "0 of 1 guard refused" in hooksim("test", cwd=tmp_path).stdout


@pytest.mark.parametrize("name", ["guard-rails", "notifications"])
def test_an_adopted_test_passes_where_the_sandbox_takes_prompts_away(tmp_path, name):
    write_files(tmp_path, {SETTINGS: {"sandbox": {"enabled": True, "autoAllowBashIfSandboxed": True}}})
    hooksim("init", "--from", name, "--merge", cwd=tmp_path)
    done = hooksim("test", cwd=tmp_path)
    assert done.returncode == 0, done.stdout
    said = " ".join(hooksim("fire", "PreToolUse", "--bash", "make CC=gcc", cwd=tmp_path).stdout.split())
    assert "since `CC=gcc` looks like an assignment" in said


def test_a_hook_whose_command_is_part_of_anothers_is_named_with_its_event(tmp_path):
    wrapped = [f'{{ cd "$CLAUDE_PROJECT_DIR" && frob check {what}; }} >&2 || exit 2' for what in ("lint", "test")]
    write_files(tmp_path, {SETTINGS: {"hooks": on("PreToolUse", *wrapped, matcher="Bash") | on("Stop", "frob check")}})
    assert "starts …frob check lint and …frob check test" in hooksim("init", cwd=tmp_path).stdout
    assert "- frob check on Stop" in (tmp_path / ".claude/scenarios/pre-tool-use-bash.yaml").read_text()
    assert 'failed: "frob check on Stop"' in hooksim("test", cwd=tmp_path).stdout


def test_a_draft_for_a_new_start_does_not_pass_on_the_run_at_the_launch(tmp_path):
    def matching(matcher):
        return write_files(tmp_path, {SETTINGS: {"hooks": on("SessionStart", "echo Hello", matcher=matcher)}})

    assert "session-start-compact.yaml" in hooksim("init", cwd=matching("startup|clear|compact|resume")).stdout
    assert "4 passed" in hooksim("test", cwd=tmp_path).stdout
    assert "1 passed, 3 failed" in hooksim("test", cwd=matching("startup")).stdout


def test_the_draft_for_a_background_hook_waits_for_it(tmp_path):
    write_files(tmp_path, {SETTINGS: {"hooks": on("PostToolUse", "sleep 0.5", matcher="Write", **{"async": True})}})
    hooksim("init", cwd=tmp_path)
    assert hooksim("test", "--fail-under", "100", cwd=tmp_path).returncode == 0


@pytest.mark.needs("git")
def test_a_file_that_a_guard_imports_is_named_too_if_git_ignores_it(tmp_path):
    write_files(tmp_path, {".gitignore": ".claude/*\n!.claude/settings.json\n"})
    subprocess.run(["git", "init", "-q"], cwd=tmp_path, check=True)
    hooksim("init", "--from", "guard-rails", cwd=tmp_path)
    for command in (("check",), ("init", "--ci", "github", "--install-from", "https://example.invalid/a.whl")):
        lines = hooksim(*command, cwd=tmp_path).stdout.splitlines()
        assert any("git add --force" in line and "shell_commands.py" in line for line in lines)
    assert any(line.startswith("The hooks seem to start python3.") for line in lines)


@pytest.mark.needs("git")
def test_a_private_file_that_a_hook_loads_is_never_advised_to_be_committed(tmp_path):
    files = {
        ".claude/guard.sh": '. "$(dirname "$0")/db.sh"',
        ".claude/db.sh": "A=1",
        ".gitignore": "db.sh",
    }
    write_files(tmp_path, files | {SETTINGS: {"hooks": on("Stop", 'sh "$CLAUDE_PROJECT_DIR"/.claude/guard.sh')}})
    subprocess.run(["git", "init", "-q"], cwd=tmp_path, check=True)
    assert "git add" not in hooksim("check", cwd=tmp_path).stdout + hooksim("init", cwd=tmp_path).stdout


def test_a_muted_hook_is_named_by_whole_words(tmp_path):
    hooks = on("PreToolUse", "true", matcher="Bash") | on(
        "Stop", "cd app && echo the suite has been run, and wholeheartedly passed"
    )
    hooksim("init", cwd=write_files(tmp_path, {SETTINGS: {"hooks": hooks}}))
    draft = (tmp_path / ".claude/scenarios/pre-tool-use-bash.yaml").read_text()
    assert "# Hooks that are kept out" in draft and "has been run, and\n" in draft


def test_calls_that_the_projects_rules_take_from_an_adopted_test_are_named(tmp_path):
    write_files(tmp_path, {SETTINGS: {"permissions": {"deny": ["Bash(git switch *)"]}}})
    done = hooksim("init", "--from", "guard-rails", "--merge", cwd=tmp_path)
    assert "Bash(git switch -c release) is denied by Bash(git switch *)." in done.stdout


def test_a_broken_bell_at_prompts_fails_only_its_own_draft(tmp_path):
    hooks = on("PermissionRequest", "afplay ding.aiff") | on("PreToolUse", "true") | on("PostToolUse", "true")
    hooksim("init", cwd=write_files(tmp_path, {SETTINGS: {"hooks": hooks}}))
    assert "2 passed, 1 failed" in hooksim("test", cwd=tmp_path).stdout


@pytest.mark.parametrize(
    ("settings", "why"),
    [
        ({"hooks": on("PreToolUse", "true", matcher="Bash(ls *)")}, "its matcher, Bash(ls *), selects"),
        ({"hooks": on("Stop", "true", **{"if": "Bash(ls *)"})}, "passes its `if`, Bash(ls *)"),
        ({"hooks": on("PreToolUse", "true", matcher="Bash"), "permissions": {"deny": ["Bash"]}}, "a deny rule takes"),
    ],
)
def test_it_says_what_keeps_a_hook_from_a_draft(tmp_path, settings, why):
    assert why in hooksim("init", cwd=write_files(tmp_path, {SETTINGS: settings})).stdout


def test_a_reminder_is_drafted_with_the_command_that_it_is_for(tmp_path):
    answer = '{"hookSpecificOutput": {"hookEventName": "PreToolUse", "additionalContext": "Mind the list"}}'
    hooks = on("PreToolUse", f"x=$(cat); case $x in *'git commit'*) echo '{answer}' ;; esac", matcher="Bash")
    said = hooksim("init", cwd=write_files(tmp_path, {SETTINGS: {"hooks": hooks}})).stdout
    done = hooksim("test", cwd=tmp_path)
    assert "--probe" not in said and done.returncode == 0 and "always silent" not in done.stdout


def test_a_draft_runs_no_command_that_its_guard_refuses_and_gives_monitor_one(tmp_path):
    hooks = on("PreToolUse", "grep -qE '(npm|yarn)\\s' && exit 2; true", matcher="Bash|Monitor")
    said = hooksim("init", "--isolate", cwd=write_files(tmp_path, {SETTINGS: {"hooks": hooks}})).stdout
    assert "Next: hooksim test --isolate" in said and "`hooksim init --probe --isolate`" in said
    assert "npm test" not in (tmp_path / ".claude/scenarios/pre-tool-use-bash.yaml").read_text()
    assert "command:" in (tmp_path / ".claude/scenarios/pre-tool-use-monitor.yaml").read_text()


def test_a_draft_keeps_the_command_that_an_if_asks_for(tmp_path):
    hooks = on("PreToolUse", "grep -qE '^npm ' && exit 2; true", matcher="Bash", **{"if": "Bash(npm test*)"})
    hooksim("init", cwd=write_files(tmp_path, {SETTINGS: {"hooks": hooks}}))
    assert hooksim("test", cwd=tmp_path).returncode == 0
