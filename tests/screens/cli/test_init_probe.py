"""hooksim init --probe: a test of what the guards really refuse."""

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
    assert "No test of refusals was written" in drafted(tmp_path, "nosuchprogram || exit 2", "Bash")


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
