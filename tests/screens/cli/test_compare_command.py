import shutil
import subprocess
import tempfile
import textwrap

import pytest

from tests.support import hooksim, on, write_files

pytestmark = pytest.mark.needs("git")
SCENARIO = """
    steps:
      - user: Ship it
      - tools:
          - Bash: git push
          - Bash: rm -rf build
"""


def refusing(word):
    return f"#!/bin/sh\nif grep -q '{word}'; then echo No >&2; exit 2; fi\n"


def settings(command):
    return {".claude/settings.json": {"hooks": on("PreToolUse", command), "permissions": {"allow": ["Bash"]}}}


def git(project, *args):
    command = ["git", "-c", "user.name=test", "-c", "user.email=test@example.invalid", *args]
    subprocess.run(command, cwd=project, check=True, capture_output=True)


def committed(folder, files):
    write_files(folder, {"s.yaml": SCENARIO, **files})
    git(folder, "init")
    git(folder, "add", "-A")
    git(folder, "commit", "-m", "start")
    return folder


def compared(project, *args, against="HEAD"):
    done = hooksim("compare", "s.yaml", "--against", against, *args, cwd=project)
    assert (done.returncode, done.stderr) == (0, "")
    return done.stdout


def assert_swapped(report):
    assert "newly allowed  Bash(git push)" in report
    assert "newly refused  Bash(rm -rf build)" in report


def snapshot(folder):
    return {file: (file.read_bytes(), file.stat().st_mtime_ns) for file in folder.rglob("*") if file.is_file()}


def test_a_revision_brings_its_scripts_and_the_repository_is_untouched(tmp_path):
    project = committed(
        tmp_path, settings('"$CLAUDE_PROJECT_DIR/my tools/check"') | {"my tools/check": refusing("push")}
    )
    assert "No differences" in compared(project, "--exit-code")
    write_files(project, {"my tools/check": refusing("rm -rf")})
    before = snapshot(project)
    assert_swapped(report := compared(project))
    assert "Policy files that differ: my tools/check\n" in report
    assert hooksim("compare", "s.yaml", "--against", "HEAD", "--exit-code", cwd=project).returncode == 1
    assert snapshot(project) == before


def test_files_that_only_one_side_has(tmp_path):
    project = committed(tmp_path, settings("sh old/guard.sh") | {"old/guard.sh": refusing("push")})
    shutil.rmtree(project / "old")
    write_files(project, settings("./new.sh") | {"new.sh": refusing("rm -rf")})
    assert_swapped(report := compared(project))
    assert ".claude/settings.json, new.sh, old/guard.sh" in report


@pytest.mark.needs("python3")
def test_what_a_script_loads_is_policy_and_what_it_inspects_is_not(tmp_path):
    script = """
        import sys
        from words import WORD
        if WORD in sys.stdin.read():
            print(open("src/state.txt").read(), file=sys.stderr)
            sys.exit(2)
    """
    files = {"ci/check.py": script, "ci/words.py": "WORD = 'push'", "src/state.txt": "old state"}
    project = committed(tmp_path, settings("python3 ci/check.py") | files)
    write_files(project, {"ci/words.py": "WORD = 'rm -rf'", "src/state.txt": "new state"})
    assert_swapped(report := compared(project))
    assert "old state" not in report
    assert "old state" in compared(project, "--policy", "src")


def test_a_project_inside_a_repository_and_a_plugin(tmp_path):
    plugin = {"shared/plugin/hooks/hooks.json": {"hooks": on("PreToolUse", "${CLAUDE_PLUGIN_ROOT}/bin/no")}}
    files = {"app/.claude/settings.json": {"permissions": {"allow": ["Bash"]}}, "app/s.yaml": SCENARIO}
    committed(tmp_path, plugin | files | {"shared/plugin/bin/no": refusing("push")})
    write_files(tmp_path, {"shared/plugin/bin/no": refusing("rm -rf")})
    (tmp_path / "app/s.yaml").write_text("session: {plugins: [../shared/plugin]}\n" + (tmp_path / "s.yaml").read_text())
    assert_swapped(compared(tmp_path / "app"))


def test_what_git_never_held_stays_on_both_sides(tmp_path):
    project = committed(tmp_path, settings(".claude/mine.sh") | {".gitignore": "mine.sh"})
    local = {".claude/settings.local.json": {"permissions": {"deny": ["Bash(rm *)"]}}}
    write_files(project, local | {".claude/mine.sh": refusing("push")})
    assert "No differences" in compared(project)


def test_a_folder_and_none(tmp_path):
    project = write_files(tmp_path / "a", settings("./g.sh") | {"g.sh": refusing("rm -rf"), "s.yaml": SCENARIO})
    other = write_files(tmp_path / "b", settings("./g.sh") | {"g.sh": refusing("push")})
    assert_swapped(compared(project, against=other))
    assert "newly refused  Bash(rm -rf build)" in compared(project, against="none")


def test_markdown_is_masked_and_holds_hook_text_in_fences(tmp_path):
    said = "``` @team <img src=x> $OLD_TOKEN"
    old = {"env": {"OLD_TOKEN": "only-in-the-old-settings"}, "hooks": on("SessionStart", "echo $OLD_TOKEN")}
    project = committed(tmp_path, {".claude/settings.json": old})
    write_files(project, settings(f"echo '{said}' only-in-the-old-settings >&2; exit 2"))
    report = compared(project, "--format", "markdown")
    assert "only-in-the-old-settings" not in report
    assert f"+ {said} [masked]\n````\n" in report
    assert "only-in-the-old-settings" in compared(project, "--no-mask")


@pytest.mark.parametrize("against", ["no-such-branch", "--output=x", ""])
def test_a_bad_reference_is_refused(tmp_path, against):
    done = hooksim("compare", "s.yaml", f"--against={against}", cwd=committed(tmp_path, {}))
    assert (done.returncode, done.stdout) == (2, "")
    assert "not `none`, a folder, or a git revision" in done.stderr


def test_a_saved_trace_beside_the_scenarios_is_passed_over(tmp_path):
    write_files(tmp_path, {".claude/scenarios/s.yaml": SCENARIO})
    assert hooksim("run", "s", "--save", ".claude/scenarios/saved.json", cwd=tmp_path).returncode == 0
    done = hooksim("compare", "--against", "none", cwd=tmp_path)
    assert (done.returncode, done.stderr) == (0, "")
    assert "No differences in 1 session" in done.stdout


def test_a_hook_that_now_lacks_a_program_still_fails(tmp_path):
    project = committed(tmp_path, settings("./check") | {"check": "exit 1"})
    write_files(project, {"check": "#!/bin/bash\nno-such-tester 2>&1 || exit 2\n"})
    report = compared(project)
    assert "no longer fails" not in report and "it lacks a program" in report


def test_a_hook_whose_matcher_changes_is_one_change(tmp_path):
    project = committed(tmp_path, {".claude/settings.json": {"hooks": on("PreToolUse", "true", matcher="Bash")}})
    write_files(project, {".claude/settings.json": {"hooks": on("PreToolUse", "true", matcher="Bash|Monitor")}})
    assert "1 PreToolUse hook changed." in compared(project)


def test_a_refusal_that_becomes_a_prompt_is_not_called_allowed(tmp_path):
    files = {".claude/settings.json": {"hooks": on("PreToolUse", "./check")}, "check": refusing("push")}
    project = write_files(committed(tmp_path, files), {"check": refusing("nothing")})
    assert "now prompts  Bash(git push)" in compared(
        write_files(project, {"s.yaml": "session: {permission_mode: default}" + textwrap.dedent(SCENARIO)})
    )


def test_which_of_two_guards_is_quicker_is_no_difference(tmp_path):
    guards = {name: f"#!/bin/sh\nsleep $(cat {name}.pause); echo {name} says no >&2; exit 2\n" for name in "ab"}
    hooks = {".claude/settings.json": {"hooks": on("PreToolUse", "./a", "./b")}, "a.pause": "0", "b.pause": "0.2"}
    project = write_files(committed(tmp_path, guards | hooks), {"a.pause": "0.2", "b.pause": "0"})
    assert "No differences" in compared(project, "--policy", "a.pause", "--policy", "b.pause")


def test_a_new_formatter_is_seen_to_rewrite_the_file(tmp_path):
    steps = [{"user": "Go"}, {"tools": [{"Write": {"file_path": "${PROJECT}/a.txt", "content": "untidy\n"}}]}]
    project = committed(tmp_path, {"s.yaml": {"steps": steps}})
    write_files(project, {".claude/settings.json": {"hooks": on("PostToolUse", "echo tidy > a.txt; date > log")}})
    report = compared(project)
    assert "now rewrites the file  Write(a.txt)" in report and "1 difference" in report


def test_a_hook_that_is_mended_is_one_difference(tmp_path):
    project = write_files(committed(tmp_path, settings("./check") | {"check": "exit 1"}), {"check": "#!/bin/sh\n"})
    assert "a hook no longer fails  Bash(git push) and 1 other step" in compared(project)


def test_a_command_that_is_wrapped_and_decides_the_same_is_no_difference(tmp_path):
    def stopping(command):
        return {".claude/settings.json": {"hooks": on("UserPromptSubmit", command)}}

    project = write_files(committed(tmp_path, stopping("echo No >&2; exit 2")), stopping("true; echo No >&2; exit 2"))
    assert "decided differently" not in compared(project)


def test_a_mended_hook_does_not_hide_another_that_breaks_alike(tmp_path):
    hooks = {".claude/settings.json": {"hooks": on("PreToolUse", "sh log.sh", "sh guard.sh")}}
    project = committed(tmp_path, hooks | {"log.sh": "exit 1", "guard.sh": "exit 0"})
    assert "a hook fails" in compared(write_files(project, {"log.sh": "exit 0", "guard.sh": "exit 1"}))


def test_a_hook_after_a_call_that_is_now_denied_is_not_said_to_be_mended(tmp_path):
    broken = {"hooks": on("PostToolUse", "no-such-program")}
    project = committed(tmp_path, {".claude/settings.json": broken})
    write_files(project, {".claude/settings.json": broken | {"permissions": {"deny": ["Bash(*)"]}}})
    assert "no longer fails" not in compared(project) and "newly refused" in compared(project)


@pytest.mark.parametrize("form", ["text", "markdown"])
def test_a_difference_that_several_sessions_share_is_told_once(tmp_path, form):
    project = committed(tmp_path, settings("sh guard") | {"guard": refusing("nothing"), "t.yaml": SCENARIO})
    write_files(project, {"guard": refusing("push")})
    report = hooksim("compare", "s.yaml", "t.yaml", "--against", "HEAD", "--format", form, cwd=project).stdout
    assert report.count("Bash(git push)") == 1 and "Also in 1 other session." in report


def test_a_delay_that_does_not_recur_is_no_difference(tmp_path):
    """Containment keeps no file from one run to the next, but for those in /tmp."""
    with tempfile.TemporaryDirectory(dir="/tmp") as folder:
        project = committed(tmp_path, settings("sh guard") | {"guard": "true"})
        write_files(project, {"guard": f"mkdir {folder}/once 2>/dev/null && sleep 1; true"})
        assert "No differences" in compared(project)
