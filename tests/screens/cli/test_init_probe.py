"""hooksim init --probe: a test of what the guards really refuse."""

import subprocess

import pytest

from tests.support import hooksim, on, write_files

SETTINGS = ".claude/settings.json"
REFUSALS = ".claude/scenarios/refusals.yaml"
ON_MAIN = '[ "$(git branch --show-current)" = main ] && { echo Not on main >&2; exit 2; }\n'


def drafted(project, script, matcher):
    hooks = on("PreToolUse", '"$CLAUDE_PROJECT_DIR"/guard.sh', matcher=matcher)
    write_files(project, {SETTINGS: {"hooks": hooks}, "guard.sh": f"#!/bin/sh\n{script}\nexit 0\n"})
    done = hooksim("init", "--probe", cwd=project)
    assert done.returncode == 0, done.stderr
    return (project / REFUSALS).read_text() if (project / REFUSALS).exists() else done.stdout


@pytest.mark.parametrize(
    ("tool", "pattern", "row"),
    [("Bash", "terraform destroy", "terraform destroy"), ("Write", "infra/", "infra/example")],
)
def test_it_passes_with_full_coverage_and_fails_once_the_guard_is_gone(tmp_path, tool, pattern, row):
    assert row in drafted(tmp_path, f"grep -q '{pattern}' && exit 2", tool)
    assert hooksim("test", "--fail-under", 100, cwd=tmp_path).returncode == 0
    write_files(tmp_path, {"guard.sh": "#!/bin/sh\nexit 0\n"})
    assert hooksim("test", cwd=tmp_path).returncode == 1


def test_what_a_guard_names_and_lets_through_is_no_row(tmp_path):
    script = "case $(jq -r .tool_input.file_path) in *.env.example) exit 0 ;; *.env*) exit 2 ;; esac"
    text = drafted(tmp_path, script, "Write")
    assert ".env.local" in text and ".env.example" not in text


def test_a_guard_of_the_branch_does_not_pass_the_rows_of_its_other_checks(tmp_path):
    files = "case $(jq -r .tool_input.file_path) in *secrets.txt) exit 2 ;; esac"
    on_main, _, elsewhere = drafted(tmp_path, ON_MAIN + files, "Write").partition("switch: feature")
    assert "denied" in on_main and "secrets.txt" in elsewhere
    assert hooksim("test", cwd=tmp_path).returncode == 0
    write_files(tmp_path, {"guard.sh": f"#!/bin/sh\n{ON_MAIN}exit 0\n"})
    assert hooksim("test", cwd=tmp_path).returncode == 1


def test_a_password_in_a_guard_is_no_row_and_the_name_of_a_secret_file_is(tmp_path):
    script = """true -p "correct horse battery"\nKEY_FILE="server.pem"\ngrep -qE "horse|$KEY_FILE" && exit 2"""
    text = drafted(tmp_path, script, "Bash|Write")
    assert "server.pem" in text and "horse" not in text


def test_a_guard_that_refuses_everything_gets_no_test(tmp_path):
    said = drafted(tmp_path, "echo No >&2; exit 2", "Bash")
    assert "guard.sh refused even a harmless call" in said and not (tmp_path / REFUSALS).exists()


def test_a_guard_of_branch_names_is_tried_on_one_that_it_takes(tmp_path):
    branches = "case $(git branch --show-current) in feat/*) ;; *) exit 2 ;; esac\n"
    drafted(tmp_path, branches + "grep -q '[.]env' && exit 2", "Write")
    assert hooksim("test", cwd=tmp_path).returncode == 0
    write_files(tmp_path, {"guard.sh": f"#!/bin/sh\n{branches}exit 0\n"})
    assert hooksim("test", cwd=tmp_path).returncode == 1


def test_it_needs_no_file_that_a_clone_lacks(tmp_path):
    write_files(tmp_path, {"master.key": "0123"})
    drafted(tmp_path, "grep -qE 'master[.]key|[.]env' && exit 2", "Edit")
    (tmp_path / "master.key").unlink()
    assert hooksim("test", "refusals", cwd=tmp_path).returncode == 0


def test_with_no_refusal_it_writes_no_test_and_a_crash_is_none(tmp_path):
    assert "There is no test of refusals" in drafted(tmp_path, "nosuchprogram || exit 2", "Bash")


def test_it_leaves_nothing_that_a_guard_wrote(tmp_path):
    drafted(tmp_path, 'echo ran > "$CLAUDE_PROJECT_DIR"/mark; grep -q force && exit 2', "Bash")
    assert (tmp_path / REFUSALS).exists() and not (tmp_path / "mark").exists()


def test_every_line_of_a_case_pattern_that_goes_on_is_tried(tmp_path):
    script = "case $(jq -r .tool_input.file_path) in\n*/yarn.lock|*/dist/*|\\\n*/vendor/*) exit 2 ;;\nesac"
    text = drafted(tmp_path, script, "Write")
    assert all(name in text for name in ("yarn.lock", "dist/", "vendor/"))


def test_once_a_rule_takes_the_guards_place_the_failure_says_what_to_change(tmp_path):
    drafted(tmp_path, "grep -q 'flake[.]lock' && exit 2", "Write")
    rules = '{"permissions": {"deny": ["Edit(flake.lock)"]}}'
    assert "take `by` out" in hooksim("test", "refusals", "--settings", rules, cwd=tmp_path).stdout


def fails_without(project, text, script="guard.sh"):
    """Whether the test passes now, and fails once that text of the guard is gone."""
    passes, whole = hooksim("test", "refusals", cwd=project).returncode == 0, (project / script).read_text()
    write_files(project, {script: whole.replace(text, "zzz")})
    fails = hooksim("test", "refusals", cwd=project).returncode == 1
    write_files(project, {script: whole})
    return passes and fails


def test_the_rows_reach_every_check_and_tool(tmp_path):
    commands = "rm -rf|git push|git reset|git clean|sudo|chmod 777|curl|DROP TABLE|terraform destroy|npm publish"
    files = 'case $(printf %s "$i" | jq -r .tool_input.file_path) in *.env*|*.pem) exit 2 ;; esac'
    text = drafted(tmp_path, f"i=$(cat)\necho \"$i\" | grep -qE '{commands}' && exit 2\n{files}", "Bash|Write|Read")
    assert all(command in text for command in commands.split("|")) and text.count("example.pem") == 2
    assert fails_without(tmp_path, "npm publish") and fails_without(tmp_path, "*.pem")


def test_rows_past_the_limit_are_reported(tmp_path):
    names = "|".join(f"*/key{number}.pem" for number in range(24))
    drafted(tmp_path, f"case $(jq -r .tool_input.file_path) in {names}) exit 2 ;; esac", "Write|Edit|Read")
    assert "Left out, past 60 rows" in hooksim("init", "--probe", cwd=tmp_path).stdout


@pytest.mark.parametrize("tool", ["Read", "WebFetch"])
def test_a_guard_that_refuses_every_read_or_fetch_gets_no_test(tmp_path, tool):
    assert "refused even a harmless call" in drafted(tmp_path, "grep -qE '[.]env|bad.com' && exit 2\nexit 2", tool)


def test_a_list_of_allowed_hosts_is_tested(tmp_path):
    assert "https://example.com/" in drafted(tmp_path, "grep -q 'docs.example.net' || exit 2", "WebFetch")


@pytest.mark.parametrize("home", ["/Users/alice", "/home/alice", "/mnt/c/Users/alice", "/root/alice"])
def test_no_draft_holds_a_personal_path_from_a_hooks_command(tmp_path, home):
    command = f"test -e {home}/logs/off || grep -q 'rm -rf' && exit 2 || exit 0"
    write_files(tmp_path, {SETTINGS: {"hooks": on("PreToolUse", command, matcher="Bash")}})
    hooksim("init", "--probe", cwd=tmp_path)
    assert (tmp_path / REFUSALS).exists() and hooksim("test", cwd=tmp_path).returncode == 0
    assert not any("alice" in file.read_text() for file in tmp_path.glob(".claude/scenarios/*.yaml"))


def test_an_edit_of_a_real_file_is_tested_on_a_stand_in(tmp_path):
    write_files(tmp_path, {"yarn.lock": "# private\n"})
    assert "private" not in drafted(tmp_path, "grep -q 'yarn.lock' && exit 2", "Edit")
    assert (tmp_path / "yarn.lock").read_text() == "# private\n"
    write_files(tmp_path, {"yarn.lock": "changed"})
    assert fails_without(tmp_path, "yarn.lock")


def test_no_row_rests_on_a_file_that_git_ignores(tmp_path):
    write_files(tmp_path, {".gitignore": "*.local\n", ".env.local": "A=b\n", "strict.local": ""})
    subprocess.run(["git", "init", "-q"], cwd=tmp_path, check=True)
    script = """f=$(jq -r .tool_input.file_path)
    case $f in *.env.local) [ -e "$f" ] && exit 2 ;; *.pem) [ -e strict.local ] && exit 2 ;; esac"""
    text = drafted(tmp_path, script, "Write")
    assert "example.pem" not in text and "DEBUG" not in text
    assert "to a clone: Write(example.pem)" in hooksim("init", "--probe", cwd=tmp_path).stdout
    for name in (".env.local", "strict.local"):
        (tmp_path / name).unlink()
    assert fails_without(tmp_path, "*.env.local")


def test_each_of_two_guards_that_refuse_the_same_calls_is_tested(tmp_path):
    scripts = dict.fromkeys(("a.sh", "b.sh"), "#!/bin/sh\ngrep -q 'rm -rf' && exit 2\nexit 0\n")
    group = {"matcher": "Bash", "hooks": [{"type": "command", "command": f"./{name}"} for name in scripts]}
    write_files(tmp_path, {SETTINGS: {"hooks": {"PreToolUse": [group]}}, **scripts})
    hooksim("init", "--probe", cwd=tmp_path)
    assert all(fails_without(tmp_path, "rm -rf", name) for name in scripts)


@pytest.mark.parametrize(("check", "is_needed"), [("true", False), ("[ -e .env ]", True)])
def test_it_brings_an_env_file_only_if_a_row_needs_one(tmp_path, check, is_needed):
    assert ("files:" in drafted(tmp_path, f"{check} && grep -q 'rm -rf' && exit 2", "Bash")) == is_needed


def test_a_check_that_an_earlier_one_hides_gets_its_own_row(tmp_path):
    script = """case $(jq -r .tool_input.command) in
      *'git push'*main*) echo Not to main >&2; exit 2 ;;
      *'git push'*--force*) echo No force pushes >&2; exit 2 ;;
      *'rm -rf'*) echo No recursive deletes >&2; exit 2 ;;
      *'rm data.db'*) echo That is the database >&2; exit 2 ;;
    esac"""
    text = drafted(tmp_path, script, "Bash")
    assert "git push --force origin feature/example" in text and "rm data.db" in text


def test_a_reason_that_only_repeats_the_call_is_no_other_check(tmp_path):
    script = 'c=$(jq -r .tool_input.command); case $c in *--force*) echo "Refused: $c" >&2; exit 2 ;; esac'
    assert "feature/example" not in drafted(tmp_path, script, "Bash")


def test_a_commit_that_is_refused_only_while_the_tests_fail_is_no_row(tmp_path):
    script = """case $(jq -r .tool_input.command) in
      *'git push --force'*) echo No force pushes >&2; exit 2 ;;
      'git commit'*) make test >/dev/null 2>&1 || { echo The tests are failing >&2; exit 2; } ;;
    esac"""
    text = drafted(tmp_path, script, "Bash")
    assert "git push --force" in text and "git commit" not in text
    (tmp_path / REFUSALS).unlink()
    assert "only because the project's checks fail" in " ".join(hooksim("init", "--probe", cwd=tmp_path).stdout.split())


def test_each_spelling_that_a_guard_names_gets_a_row(tmp_path):
    text = drafted(tmp_path, "grep -qE 'git push --force|git push -f' && exit 2", "Bash")
    assert "git push --force origin main" in text and "git push -f origin main" in text


def test_a_refusal_that_only_speaks_of_tests_is_a_row(tmp_path):
    script = "grep -q -e --no-verify && { echo 'That hides failing checks. Run npm test instead.' >&2; exit 2; }"
    assert "git commit --no-verify" in drafted(tmp_path, script, "Bash")


def test_a_real_ignored_file_that_would_change_the_result_gets_a_stand_in(tmp_path):
    write_files(tmp_path, {".gitignore": ".env\n", ".env": "ALLOW_FORCE=1\n"})
    subprocess.run(["git", "init", "-q"], cwd=tmp_path, check=True)
    drafted(tmp_path, "grep -qs ALLOW_FORCE .env && exit 0\ngrep -q 'push --force' && exit 2", "Bash")
    assert fails_without(tmp_path, "push --force")


def test_a_folder_of_the_project_that_is_named_like_a_home_is_tested(tmp_path):
    assert "infra/root/main.tf" in drafted(tmp_path, "grep -q 'infra/root/main.tf' && exit 2", "Write")


@pytest.mark.parametrize(
    "command",
    [
        "/Users/jane/Library/Scripts/notifications/pushover/bin/push -k Zx81kQp0aLm3uT7 done || true",
        "bash -c '/home/jane/bin/notify --title finished --retries 3 --url https://ping.invalid/Zx81kQp0aLm3uT7'",
        "echo hi >> ${LOG:-/home/jane/clients/acme/log.txt}",
        'cat >> "/Users/jane/acme files/hook.log"',
        'cat >> "/Users/Jane Doe/clients/acme/log.txt" || true',
        "cat >> /Users/Jane\\ Doe/clients/acme/log.txt || true",
    ],
)
def test_a_hook_with_a_personal_path_is_named_by_neither_its_folders_nor_its_arguments(tmp_path, command):
    write_files(tmp_path, {SETTINGS: {"hooks": on("Stop", command)}})
    hooksim("init", cwd=tmp_path)
    text = (tmp_path / ".claude/scenarios/stop.yaml").read_text()
    assert "fired" in text and not any(word in text for word in ("jane", "Doe", "acme", "Zx81"))


@pytest.mark.parametrize(
    ("tool", "pattern", "row"),
    [
        ("Bash", r"git checkout --[[:space:]]*\.", "git checkout -- ."),
        ("Bash", r"kubectl delete --all\s*=\s*true", "kubectl delete --all=true"),
        ("Write", r"systemd/.*\.service", "systemd/example.service"),
    ],
)
def test_a_pattern_gives_a_call_that_makes_sense(tmp_path, tool, pattern, row):
    assert row in drafted(tmp_path, f"grep -qE '{pattern}' && exit 2", tool)


def test_a_flat_ban_that_begins_with_error_is_no_gate(tmp_path):
    script = "grep -q 'git commit' && { echo 'Error: only a person may commit' >&2; exit 2; }\n[ -e x ] && npm test"
    assert "git commit" in drafted(tmp_path, script, "Bash")


def test_a_guard_that_broke_is_not_said_to_refuse_nothing(tmp_path):
    assert "guard.sh: it lacks a program" in " ".join(drafted(tmp_path, "nosuchprogram || exit 2", "Bash").split())
