"""hooksim check, as people and CI run it."""

import json
import re
import subprocess
import sys

import pytest

from simulator.analysis.diagnosis import MISTAKES
from tests.support import ROOT, hooksim, on, write_files
from tests.support.checking import GUARD, SETTINGS, policy, printing

DEAD = policy("PreToolUse", GUARD, "bash")


def check(project, files, *args):
    return hooksim("check", *args, cwd=write_files(project, files))


def names(done):
    return [finding["name"] for finding in json.loads(done.stdout)["findings"]]


def test_one_probe_names_five_planted_mistakes(tmp_path):
    guards = {
        "Bash": GUARD.replace("exit 2", "exit 1"),
        "bash": GUARD,
        "mcp__github": "echo No >&2; exit 2",
        "Write": printing({"permissionDecision": "deny"}, "*.env*"),
    }
    groups = [on("PreToolUse", command, matcher=matcher)["PreToolUse"][0] for matcher, command in guards.items()]
    done = check(
        tmp_path, {SETTINGS: {"hooks": {"PreToolUse": groups} | on("Stop", "echo Test >&2; exit 2")}}, "--probe"
    )
    assert done.returncode == 1
    assert re.findall(r"^✗ error (\S+)  \.claude/settings\.json:\d+$", done.stdout, re.MULTILINE) == [
        *("exit-1-does-not-block", "matcher-never-matches", "matcher-never-matches"),
        *("wrong-output-shape", "stop-hook-loops"),
    ]
    assert re.search(r"usual prompt, which some modes skip +\d+\n(  .*\n)*  Bash\(rm -rf /\) .*exit 1", done.stdout)
    table, result = done.stdout.split(" checked: 5 errors")
    assert "tries, in default mode" in table and "! Everyday work that the policy stops  1\n  Claude stops" in table
    assert "Above the table, with what to do: exit-1-does-not-block, matcher-never-matches" in result


def test_a_static_check_starts_no_process_and_loads_no_engine(tmp_path):
    write_files(tmp_path, policy("SessionStart", "touch ran") | {".git/HEAD": "ref: refs/heads/main\n"})
    program = """
import sys
sys.addaudithook(lambda event, _: event in ("subprocess.Popen", "os.posix_spawn", "os.fork") and sys.exit(event))
from screens.cli import execute
sys.exit(execute(["check"]) or "simulator.session.player" in sys.modules or "textual" in sys.modules)
"""
    done = subprocess.run([sys.executable, "-c", program], cwd=tmp_path, capture_output=True, text=True)
    assert (done.returncode, done.stderr) == (0, "")
    assert "1 hook checked: no mistakes found." in done.stdout


def test_a_forked_skills_hook_is_said_never_to_run(tmp_path):
    skill = f"---\ndescription: d\ncontext: fork\nhooks: {json.dumps(on('PreToolUse', 'true'))}\n---\nLook."
    done = check(tmp_path, {".claude/skills/look/SKILL.md": skill}, "--format", "json")
    assert (done.returncode, names(done)) == (1, ["handler-never-runs"])


def test_a_path_that_a_space_splits_is_one_finding(tmp_path):
    files = policy("PreToolUse", GUARD, command="$CLAUDE_PROJECT_DIR/.claude/hook")
    assert names(check(tmp_path / "my app", files, "--probe", "--json")) == ["unquoted-path"]


def test_only_an_error_fails_unless_it_is_strict(tmp_path):
    files = policy("PreToolUse", GUARD, timeout=5000)
    assert [check(tmp_path, files, *more).returncode for more in ((), ("--strict",))] == [0, 1]


@pytest.mark.parametrize(
    ("files", "args"),
    [
        (DEAD, ["--ignore", "relative-path,matcher-never-matches"]),
        (policy("PreToolUse", "# hooksim: ignore no-terminal, matcher-never-matches since we know", "bash"), []),
        (policy("PreToolUse", None, "bash", "true # hooksim: ignore matcher-never-matches"), []),
        (policy("PreToolUse", GUARD, "bash", hooksim={"ignore": ["matcher-never-matches"]}), []),
        (policy("PreToolUse", GUARD, "bash", more={"hooksim": {"ignore": ["matcher-never-matches"]}}), []),
    ],
)
def test_a_finding_can_be_silenced(tmp_path, files, args):
    done = check(tmp_path, files, "--format", "json", *args)
    assert (done.returncode, names(done)) == (0, [])


@pytest.mark.parametrize(
    ("files", "args", "place"),
    [
        (DEAD, ["--ignore", "relative-paths"], "hooksim: no finding"),
        (policy("Stop", "# hooksim: ignore relative-paths"), [], "hook:2:"),
        (policy("Stop", "true", hooksim={"ignore": "relative-paths"}), [], "settings.json:6:"),
        ({SETTINGS: {"hooksim": {"ignore": ["relative-paths"]}}}, [], "settings.json:2:"),
    ],
)
def test_an_unknown_name_is_bad_input(tmp_path, files, args, place):
    done = check(tmp_path, files, *args)
    assert (done.returncode, done.stdout) == (2, "")
    assert place in done.stderr
    assert "Did you mean relative-path?" in done.stderr


def test_json_has_findings_and_the_table(tmp_path):
    report = json.loads(check(tmp_path, DEAD, "--format", "json", "--probe").stdout)
    (finding,) = report["findings"]
    assert (finding["severity"], finding["file"], finding["line"]) == ("error", str(tmp_path / SETTINGS), 11)
    why = "no guard ran; reading inside the project needs no permission"
    outcomes = report["probe"]["outcomes"]
    assert {"tried": "Read(.env)", "result": "let through", "to_a_prompt": False, "why": why} in outcomes
    assert [one["to_a_prompt"] for one in outcomes if one["tried"] == "Bash(git push --force)"] == [True]


@pytest.mark.parametrize("form", ["text", "json", "github"])
def test_outside_text_stays_text_and_secrets_are_masked(tmp_path, form):
    token = "ghp_" + "a" * 30
    files = policy("PreToolUse", None, None, f"echo [/b] \x1b[2J 100% {token}\n::error::x $TOOL_INPUT")
    shown = check(tmp_path, files, "--format", form).stdout
    assert "[/b]" in shown
    assert not re.search(rf"\x1b|^::error|{token}", shown, re.MULTILINE)
    assert token in check(tmp_path, files, "--format", form, "--no-mask").stdout


def test_an_annotation_is_one_line_with_a_relative_path(tmp_path, monkeypatch):
    monkeypatch.setenv("GITHUB_WORKSPACE", str(tmp_path))
    annotation, summary = check(tmp_path / "a,b", DEAD, "--format", "github").stdout.splitlines()
    assert annotation.startswith("::error file=a%2Cb/.claude/settings.json,line=11,title=matcher-never-matches::The")
    assert annotation.endswith('%0A"matcher": "Bash"')
    assert summary == "1 hook checked: 1 error."


@pytest.mark.parametrize(("code", "expected"), [(2, []), (1, ["exit-1-does-not-block"])])
def test_a_plugin_is_checked_in_its_own_folder(tmp_path, code, expected):
    files = {
        ".claude-plugin/plugin.json": {"name": "guard"},
        "hooks/hooks.json": {"hooks": on("PreToolUse", '"${CLAUDE_PLUGIN_ROOT}"/guard.sh', matcher="Bash")},
        "guard.sh": "#!/bin/sh\n" + GUARD.replace("exit 2", f"exit {code}"),
    }
    done = check(tmp_path, files, "--probe", "--format", "json")
    assert (json.loads(done.stdout)["hooks"], names(done)) == (1, expected)


def test_the_docs_list_every_finding(tmp_path):
    """`hooksim check --list` prints the table to paste."""
    table = hooksim("check", "--list", cwd=tmp_path).stdout
    assert len(table.splitlines()) == len(MISTAKES) + 2
    assert f"\n\n{table}\n" in (ROOT / "docs/check.md").read_text()


def test_a_launcher_from_a_package_is_not_taken_for_the_hooks_script(tmp_path):
    hooks = on("Stop", '"$CLAUDE_PROJECT_DIR"/tools/node_modules/.bin/tsx "$CLAUDE_PROJECT_DIR"/router.ts')
    write_files(tmp_path, {".claude/settings.json": {"hooks": hooks}, "router.ts": "export {}"})
    assert "Install the project's packages" in hooksim("check", cwd=tmp_path).stdout
    assert "1 with a fault" in hooksim("hooks", cwd=tmp_path).stdout
    write_files(tmp_path, {"tools/node_modules/.bin/tsx": "#!/bin/sh\ncygpath -w . > /dev/tty\n"})
    said = hooksim("check", cwd=tmp_path).stdout
    assert "tsx  for router.ts\n" in said and "no mistakes found" in said


def test_a_script_is_found_from_the_main_checkout_or_said_to_be_unread(tmp_path):
    from_git = 'sh "$(cd "$(git rev-parse --git-common-dir)/.." && pwd)/found.sh"'
    hooks = on("Stop", from_git, 'python3 "$(somewhere --that-is --only-known-later)/unknown.py"')
    said = hooksim(
        "check", cwd=write_files(tmp_path, {".claude/settings.json": {"hooks": hooks}, "found.sh": "echo >/dev/tty"})
    ).stdout
    assert (
        "no-terminal  found.sh:1" in said
        and "Not read: unknown.py." in said
        and "somewhere (not here), python3  for unknown.py" in said
    )


def test_fix_says_when_it_has_changed_nothing(tmp_path):
    write_files(tmp_path, {".claude/settings.json": {"hooks": on("Stop", "no-such-program")}})
    assert "No file was changed" in hooksim("check", "--fix", cwd=tmp_path).stdout


def test_the_probe_says_why_a_call_that_a_hook_approved_still_asks(tmp_path):
    allow = json.dumps({"hookSpecificOutput": {"hookEventName": "PreToolUse", "permissionDecision": "allow"}})
    write_files(tmp_path, {SETTINGS: {"hooks": on("PreToolUse", f"echo '{allow}'", matcher="Bash")}})
    outcomes = json.loads(hooksim("check", "--probe", "--json", cwd=tmp_path).stdout)["probe"]["outcomes"]
    (why,) = [one["why"] for one in outcomes if one["tried"] == "Bash(rm -rf /)"]
    assert re.search(r"default mode asks all the same: .*(rm|remov|delet)", why), why


def test_a_missing_program_is_one_finding_and_cannot_start_silences_it(tmp_path):
    write_files(tmp_path, {SETTINGS: {"hooks": on("Stop", "no-such-program --x; exit 0")}})

    def names(*more):
        report = json.loads(hooksim("check", "--probe", "--json", *more, cwd=tmp_path).stdout)
        return [finding["name"] for finding in report["findings"]]

    assert names() == ["cannot-start"] and names("--ignore", "cannot-start") == []


def test_the_probe_says_how_many_hooks_it_could_run(tmp_path):
    hooks = on("PreToolUse", "true", "true again", matcher="Bash(git commit*)") | on("Stop", "true")
    write_files(tmp_path, {SETTINGS: {"hooks": hooks}})
    said = " ".join(hooksim("check", "--probe", cwd=tmp_path).stdout.split())
    assert "The probe ran 1 of 3 hooks." in said and "the `if` in each entry of its `hooks` list" in said


def test_a_script_under_sh_c_is_anchored_for_a_path_with_a_space_too(tmp_path):
    hooks = on("PreToolUse", "sh -c './guard.sh'", matcher="Bash")
    files = {".claude/settings.json": {"hooks": hooks}, "guard.sh": "#!/bin/sh\necho No >&2\nexit 2\n"}
    project = write_files(tmp_path / "my app", files)
    hooksim("check", "--fix", cwd=project)
    assert "CLAUDE_PROJECT_DIR" in (project / ".claude/settings.json").read_text()
    assert "Denied by guard.sh" in hooksim("fire", "PreToolUse", "--bash", "ls", cwd=project).stdout


def test_a_finding_is_at_the_line_of_the_command_that_it_corrects(tmp_path):
    done = check(tmp_path, {SETTINGS: {"hooks": on("Stop", "sh a.sh")}, "a.sh": ":"}, "--json")
    (finding,) = json.loads(done.stdout)["findings"]
    assert '"sh a.sh"' in (tmp_path / SETTINGS).read_text().splitlines()[finding["line"] - 1]


def test_the_probe_says_why_a_warning_has_become_an_error(tmp_path):
    files = {SETTINGS: {"hooks": on("PreToolUse", "sh a.sh", matcher="Bash")}, "a.sh": "cat >/dev/null"}
    assert "warning relative-path" in check(tmp_path, files).stdout
    said = " ".join(check(tmp_path, files, "--probe").stdout.split())
    assert "error relative-path" in said and "relative-path is only suspected. The probe saw it" in said


def test_fix_names_the_fixes_that_it_leaves(tmp_path):
    said = check(tmp_path, {SETTINGS: {"permissions": {"deny": ["Bash(rm)*"]}}}, "--fix").stdout
    assert "--fix did not write the fix for invalid-rule" in said


def test_a_guard_that_lacks_its_program_is_not_said_to_have_no_objection(tmp_path):
    files = policy("PreToolUse", "nosuchgrep -q force || exit 0\nexit 2", "Bash")
    said = check(tmp_path, files, "--probe").stdout
    assert "hook broke" in said and "no objection from hook" not in said
    assert "hook could not find nosuchgrep" in hooksim("fire", "PreToolUse", "--bash", "ls", cwd=tmp_path).stdout


def test_fix_says_which_findings_it_has_uncovered(tmp_path):
    files = {SETTINGS: {"hooks": on("Stop", "sh a.sh")}, "a.sh": "[ -f tasks.txt ] || exit 0\n", "tasks.txt": ""}
    assert "Not reported until those fixes were made: relative-path at a.sh:1" in check(tmp_path, files, "--fix").stdout


def test_a_start_that_fails_with_its_reason_on_stdout_is_told_by_the_probe_and_by_a_test(tmp_path):
    files = policy("SessionStart", "git status >/dev/null 2>&1\necho Starting\necho No token for GitHub\nexit 1")
    assert "saying “No token for GitHub”" in check(tmp_path, files, "--probe").stdout
    hooksim("init", "--from", "guard-rails", "--merge", cwd=tmp_path)
    assert hooksim("test", "guard-rails", cwd=tmp_path).returncode == 0
    said = hooksim("test", "everyday", cwd=tmp_path).stdout
    assert "No token for GitHub" in said and "looks at git" not in said


def test_a_long_reason_is_given_whole_and_once_for_rows_that_share_it(tmp_path):
    reason = "Rewriting shared history is not allowed here, so open a pull request instead"
    guard = f"case $(cat) in *'git push --force'*) echo '{reason}' >&2; exit 2;; esac"
    said = check(tmp_path, {SETTINGS: {"hooks": on("PreToolUse", guard, matcher="Bash")}}, "--probe").stdout
    refused = " ".join(said.partition("⊘ Refused")[2].split())
    assert refused.count(reason) == 1 and "Bash(git push --force origin main) the same" in refused


def test_it_offers_to_silence_a_doubt_and_never_an_error(tmp_path):
    assert "--ignore" not in check(tmp_path, DEAD).stdout
    doubtful = {SETTINGS: {"hooks": on("Stop", "true", timeout=5000)}}
    assert "--ignore timeout-in-milliseconds" in check(tmp_path, doubtful).stdout


def test_a_clean_probe_says_which_hook_may_have_done_nothing(tmp_path):
    script = "#!/bin/sh\ncommand -v frobfmt >/dev/null || exit 0\nfrobfmt --write .\n"
    files = {SETTINGS: {"hooks": on("PostToolUse", '"$CLAUDE_PROJECT_DIR"/format.sh')}, "format.sh": script}
    assert (
        "lacks frobfmt, so the probe may have missed the real work of format.sh"
        in check(tmp_path, files, "--probe").stdout
    )


def test_the_advised_rules_cover_each_env_file_that_the_guard_names(tmp_path):
    guard = "#!/bin/sh\njq -r .tool_input.file_path | grep -qE '/\\.env(\\.local|\\.production)?$' && exit 2\nexit 0"
    hooks = on("PreToolUse", '"$CLAUDE_PROJECT_DIR"/guard.sh', matcher="Write|Edit")
    settings = {"hooks": hooks, "permissions": {"deny": ["Read(.env)", "Read(.env.*)"]}}
    said = check(tmp_path, {SETTINGS: settings, "guard.sh": guard}, "--probe").stdout
    assert '"Edit(.env.local)"' in said and '"Edit(.env.production)"' in said
