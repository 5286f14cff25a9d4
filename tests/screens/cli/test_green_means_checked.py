"""`hooksim test` passes only if the hooks worked and the settings loaded, or the scenario says otherwise."""

import json
import os
import shutil
import subprocess
from xml.etree import ElementTree

import pytest

from simulator.common.errors import InputError
from simulator.trace.entries import Checked
from tests.support import HOOKSIM, hooksim, on, played, scenario_from, write_files

SETTINGS = ".claude/settings.json"
PYTHON, BASH = 'python3 "$CLAUDE_PROJECT_DIR/guard.py"', 'bash "$CLAUDE_PROJECT_DIR/guard.sh"'
# The command, its files, the handler's other fields, and what the failure says.
BROKEN = {
    "missing script": (PYTHON, {}, {}, "can't open file"),
    "missing script, forgiven": (f"{PYTHON} || true", {}, {}, "can't open file"),
    "missing script, silenced": (f"{PYTHON} 2>/dev/null", {}, {}, "there is no guard.py"),
    "missing script, on stdout": (f"{PYTHON} 2>&1", {}, {}, "can't open file"),
    "missing program": ("guard-program", {}, {}, "not found"),
    "missing program, then exit 0": ("guard-program; exit 0", {}, {}, "not found"),
    "missing program, failing closed": ("guard-program || exit 2", {}, {}, "not found"),
    "missing program, on stdout": ("guard-program 2>&1 || exit 2", {}, {}, "not found"),
    **{
        f"missing program in a script: {script}": (BASH, {"guard.sh": script}, {}, said)
        for script, said in {
            "checker types 2>&1 || exit 2": "checker: command not found",
            "checker types 2>&1 | head": "checker: command not found",
            'out=$(checker 2>&1) || { echo "Type errors: $out" >&2; exit 2; }': "checker: command not found",
            """printf '{"decision": "block", "reason": "%s"}' "$(checker 2>&1)\"""": "checker: command not found",
            '"$PWD/node_modules/.bin/eslint" --fix 2>&1 || true': "node_modules/.bin/eslint: No such file",
            "python3 -c 'import nosuchplugin' 2>&1 | tail -5": "No module named 'nosuchplugin'",
            "python3 -m nosuchlinter 2>&1 || exit 2": "No module named nosuchlinter",
        }.items()
    },
    "exception": (PYTHON, {"guard.py": "import nosuchmodule"}, {}, "ModuleNotFoundError"),
    "exception, failing closed": (f"{PYTHON} || exit 2", {"guard.py": "{}['a']"}, {}, "KeyError"),
    "syntax error in bash": (BASH, {"guard.sh": "if true; then\nexit 2\n"}, {}, "syntax error"),
    "syntax error in sh": ("if true; then exit 2 # guard", {}, {}, "yntax error"),
    "exit 1": ("exit 1 # guard", {}, {}, "exit 1"),
    "signal": ("kill -9 $$ # guard", {}, {}, "SIGKILL"),
    "timeout": ("sleep 30 # guard", {}, {"timeout": 0.1}, "timed out"),
    "no such executable": ("/no/guard", {}, {"args": []}, "could not start"),
    "invalid JSON": ("echo '{guard}'", {}, {}, "not valid JSON"),
    "invalid output": ("""echo '{"decision": "guard"}'""", {}, {}, "fails validation"),
    "background": ("exit 1 # guard", {}, {"async": True}, "exit 1"),
}


def checks_of(files, call=None, is_test=True, **more):
    steps = [{"user": "Go"}, {"tools": [{"Bash": "ls", **(call or {})}]}]
    return played(json.dumps({"project": "none", "files": files, "steps": steps, **more}), is_test=is_test).of(Checked)


def guarded_by(command, **fields):
    return {SETTINGS: {"hooks": on("PreToolUse", command, **fields)}}


@pytest.mark.parametrize("kind", BROKEN)
def test_a_broken_hook_fails_a_test_unless_it_is_expected(kind):
    command, scripts, fields, said = BROKEN[kind]
    files = guarded_by(command, **fields) | scripts
    (check,) = checks_of(files)
    assert check.implied and not check.passed and said in check.happened
    assert [check.passed for check in checks_of(files, expect={"failed": "guard"})] == [True]
    assert checks_of(files, is_test=False) == []


@pytest.mark.parametrize(
    "command",
    [
        "echo No >&2; exit 2",
        "echo 'just a log line' >&2",
        "afplay no.aiff; echo No >&2; exit 2",
        "echo c2g6IDE6IGdvbmU6IG5vdCBmb3VuZAo= | base64 -d 2>&1; exit 2 # a failing test says: sh: 1: g…: not found",
        "python3 -c 'import nosuchmodule' || exit 2 # as a test gate quotes its tests",
    ],
)
def test_a_refusal_or_a_log_line_is_no_fault(command):
    assert checks_of(guarded_by(command)) == []


@pytest.mark.needs("node")
@pytest.mark.parametrize("script", ["null.a", "require('gone')", "if (", "Promise.reject(new Error('No'))"])
def test_a_node_script_that_fails_closed_has_crashed(script):
    (check,) = checks_of(guarded_by("node guard.js || exit 2") | {"guard.js": script})
    assert "it crashed" in check.happened


@pytest.mark.needs("npm")
@pytest.mark.parametrize("ending", ["exit 2", "true"])
@pytest.mark.parametrize(
    ("command", "said"),
    [("npx no-such-linter", "not installed"), ("npm run types", "not found"), ("npm run gone", "Missing script")],
)
def test_a_package_that_is_not_installed_has_checked_nothing(command, said, ending):
    files = {"guard.sh": f"{command} 2>&1 || {ending}", "package.json": {"scripts": {"types": "no-such-checker -b"}}}
    (check,) = checks_of(guarded_by(BASH) | files)
    assert not check.passed and said in check.happened


def test_a_background_hook_of_the_sessions_end_is_heard():
    (check,) = checks_of({SETTINGS: {"hooks": on("SessionEnd", "exit 1", **{"async": True})}})
    assert "on SessionEnd" in check.happened


def test_a_type_of_hook_that_its_event_does_not_run_could_not_start():
    (check,) = checks_of({SETTINGS: {"hooks": {"SessionStart": [{"hooks": [{"type": "prompt", "prompt": "Ok?"}]}]}}})
    assert "could not start" in check.happened


@pytest.mark.parametrize("expect", [{"failed": "true"}, {"failed": "misspelt"}, {"dropped": "settings.json"}])
def test_an_expected_fault_must_happen(expect):
    assert [check.passed for check in checks_of(guarded_by("true"), expect=expect)] == [False]


def test_a_failure_is_expected_only_where_it_says():
    files = {SETTINGS: {"hooks": on("PreToolUse", "exit 1") | on("Stop", "exit 1")}}
    expected, other = checks_of(files, {"expect": {"failed": "exit 1"}})
    assert expected.passed and not other.passed and "on Stop" in other.happened


def test_even_outside_a_test_a_crash_is_no_denial():
    held, fault = checks_of(guarded_by(PYTHON), {"expect": "denied"}, is_test=False)
    assert held.passed and not fault.passed and fault.path == "steps.1.tools.0"
    meant = {"expect": {"outcome": "denied", "failed": "guard.py"}}
    assert all(check.passed for check in checks_of(guarded_by(PYTHON), meant, is_test=False))


@pytest.mark.parametrize(
    ("name", "content"),
    [
        (SETTINGS, '{"hooks": {},}'),
        (SETTINGS, {"model": 1}),
        (SETTINGS, {"hooks": {"Stop": [{"hooks": [{"type": "command"}]}]}}),
        (SETTINGS, {"hooks": on("PreTooluse", "true")}),
        (f"{SETTINGS}/folder", ""),
        ("plug/hooks/hooks.json", "{"),
        ("plug/.claude-plugin/plugin.json", '{"name": "plug", "hooks": {},}'),
        ("plug/.claude-plugin/plugin.json", {"name": "plug", "hooks": "./plugin.json"}),
        (".claude/skills/a/SKILL.md", "---\nhooks: [\n---\n"),
    ],
)
def test_what_is_dropped_fails_a_test_unless_it_is_expected(name, content):
    files, session = {name: content, "plug/README": ""}, {"plugins": ["plug"]}
    (check,) = checks_of(files, session=session)
    assert not check.passed and check.subject.endswith(part := name.removesuffix("/folder").rpartition("/")[2])
    assert [check.passed for check in checks_of(files, session=session, expect={"dropped": part})] == [True]


@pytest.mark.parametrize(
    ("step", "said"),
    [
        ({"tools": [{"Bash": "cd src && ls"}]}, "no folder src"),
        ({"tools": [{"Bash": "make", "writes": {"a/b": ""}}]}, "could not be written"),
        ({"user": "/deplyo", "expect": "allowed"}, "not a skill"),
        ({"mode": "bypassPermissions"}, "cannot switch"),
    ],
)
def test_a_step_that_does_not_happen_fails_a_test(step, said):
    scenario = {"project": "none", "files": guarded_by("true") | {"a": ""}, "steps": [{"user": "Go"}, step]}
    (check,) = played(json.dumps(scenario | {"expect": {"within": 600}}), is_test=True).failures()
    assert check.implied and said in check.happened and check.path.startswith("steps.1")


@pytest.mark.parametrize(
    ("step", "warns"),
    [
        ({"tools": [{"Bash": "cd .claude"}]}, False),
        ({"tools": [{"Bash": "mkdir src && cd src"}]}, False),
        ({"tools": [{"Bash": "cd src", "exit_code": 1}]}, False),
        ({"tools": [{"Bash": "cd /no/such/folder"}]}, True),
        ({"tools": [{"Bash": 'cd "$OUT"'}]}, True),
        ({"each": {"Bash": ["cd src && ls"]}, "expect": ["allowed", "asked"]}, True),
    ],
)
def test_a_cd_that_no_later_call_rests_on_only_gets_a_warning(tmp_path, step, warns):
    write_files(tmp_path, guarded_by("true") | {"a.json": {"steps": [{"user": "Go"}, step]}})
    done = hooksim("test", "a.json", cwd=tmp_path)
    assert (done.returncode, "! There is no folder" in done.stdout) == (0, warns), done.stdout


def test_a_scenario_that_checks_nothing_fails():
    (check,) = checks_of({})
    assert not check.passed and "no hook ran" in check.happened


def test_a_missing_guard_fails_once_in_the_report_and_in_junit(tmp_path):
    scenario = "steps:\n  - each: {Bash: [git push -f, rm -rf /]}\n    expect: denied\n"
    write_files(tmp_path, guarded_by(PYTHON) | {".claude/scenarios/a.yaml": scenario})
    done = hooksim("test", "--junit", "r.xml", cwd=tmp_path)
    assert done.returncode == 1 and "Coverage 0%" in done.stdout and "1 unexpected fault" in done.stdout
    assert "--at steps.0.each.Bash.0" in done.stdout and "and 1 more run" in done.stdout
    (failure,) = ElementTree.parse(tmp_path / "r.xml").findall(".//failure")
    assert "guard.py" in failure.get("message")


def test_the_drafts_of_a_hook_that_crashes_fail(tmp_path):
    write_files(tmp_path, guarded_by(PYTHON) | {"guard.py": "import nosuchmodule"})
    hooksim("init", cwd=tmp_path)
    assert hooksim("test", cwd=tmp_path).returncode == 1


def test_a_link_that_leads_nowhere_is_an_unreadable_file(tmp_path):
    for name in (SETTINGS, ".claude/agents/critic.md"):
        (tmp_path / name).parent.mkdir()
        (tmp_path / name).symlink_to("gone")
    assert hooksim("check", cwd=tmp_path).stdout.count("a link that leads nowhere") == 2


def test_an_unreadable_settings_file_is_reported_by_every_command(tmp_path):
    write_files(tmp_path, guarded_by("exit 2") | {"a.yaml": "steps: [{each: {Bash: [ls]}, expect: allowed}]"})
    (tmp_path / SETTINGS).chmod(0)
    as_anyone = ["setpriv", "--bounding-set=-dac_override,-dac_read_search"] if os.getuid() == 0 else []
    if as_anyone and not shutil.which("setpriv"):
        pytest.skip("root can read anything")
    for words, code in ((["test", "a.yaml"], 1), (["check"], 1), (["hooks"], 0)):
        done = subprocess.run([*as_anyone, HOOKSIM, *words], cwd=tmp_path, capture_output=True, text=True)
        assert done.returncode == code and "cannot be read: Permission denied" in done.stdout, done


@pytest.mark.parametrize(
    "expect",
    [
        *("", "null", "{}", "[]", '""', '{claude_told: ""}', '{claude_not_told: [a, " "]}', "{person_told: }"),
        *("{outcome: denied, fired: []}", '{outcome: denied, by: ""}', "{outcome: , fired: a}", "{input: {}}"),
        *("{files: {}}", "{files: {a: {}}}", '{files: {a: {contains: ""}}}', '{files: {"": a}}', '{failed: ""}'),
        *("{files: {a: {exists: false, lacks: b}}}", "{files: {a: {equals: }}}"),
    ],
)
@pytest.mark.parametrize(
    "start",
    [
        "steps:\n  - tools:\n    - Bash: ls\n      ",
        "steps:\n  - each:\n      Bash: [ls]\n    ",
        "name: a\nsteps:\n  - user: Go\n    ",
        "name: a\nsteps:\n  - user: Go\n",
    ],
)
def test_an_expectation_that_would_check_nothing_is_bad_input(start, expect):
    with pytest.raises(InputError) as refused:
        scenario_from(f"{start}expect: {expect}\n")
    assert refused.value.line == 4


def test_a_file_may_be_expected_to_be_empty_or_absent():
    assert scenario_from('steps: []\nexpect: {files: {a: "", b: null}, within: 0}').expect.files["a"].equals == ""


def test_a_comment_makes_no_guard_and_an_assumed_classifier_is_named(tmp_path):
    scenario = "steps: [{user: go}, {tools: [{Bash: git push --force, expect: allowed}]}]"
    files = {".claude/settings.json": {"hooks": on("PreToolUse", "sh log.sh")}, "log.sh": "true  # never block Claude"}
    said = hooksim("test", cwd=write_files(tmp_path, files | {".claude/scenarios/a.yaml": scenario})).stdout
    assert "auto mode is assumed to allow 1 call" in said and "never refused" not in said


@pytest.mark.parametrize(
    "command", ["no-such-linter 2>/dev/null || true", "! command -v no-such-linter || no-such-linter"]
)
def test_a_hook_that_quietly_does_without_its_program_is_not_all_tested(tmp_path, command):
    scenario = {"steps": [{"user": "Go"}, {"claude": "Done"}]}
    write_files(tmp_path, {SETTINGS: {"hooks": on("Stop", command, "date")}, ".claude/scenarios/a.yaml": scenario})
    (row,) = [row for row in hooksim("test", cwd=tmp_path).stdout.splitlines() if "not all tested" in row]
    assert "it seems to use no-such-linter" in row


def test_a_command_alone_is_a_whole_call_of_monitor():
    steps = [{"each": {"Monitor": ["tail -f log"]}, "expect": "denied"}]
    scenario = {"project": "none", "files": guarded_by("echo No >&2; exit 2"), "steps": steps}
    assert [check.passed for check in played(json.dumps(scenario), is_test=True).of(Checked)] == [True]


def test_coverage_says_what_kept_a_hook_from_its_work(tmp_path):
    guard = on("PreToolUse", "! grep -q vault || exit 2", matcher="Write")["PreToolUse"]
    picky = on("PreToolUse", "true", matcher="Write", **{"if": "Write(*.go)"})["PreToolUse"]
    settings = {"hooks": {"PreToolUse": guard + picky}, "permissions": {"deny": ["Edit(vault)"]}}
    writes = [{"Write": {"file_path": "${PROJECT}/" + name, "content": ""}} for name in ("vault", "a.txt")]
    scenario = {"steps": [{"user": "Go"}, *({"tools": [call]} for call in ({"Bash": "ls"}, *writes, {"Bash": "ls"}))]}
    write_files(tmp_path, {SETTINGS: settings, ".claude/scenarios/a.yaml": scenario})
    said = hooksim("test", cwd=tmp_path).stdout
    assert "no call in the scenarios passes its `if`, Write(*.go)" in said
    assert "Edit(vault) (project settings) refuses before it is asked" in said


def test_a_failure_tells_what_to_install_and_repeats_settings_that_were_given_as_text(tmp_path):
    settings = json.dumps({"hooks": on("Stop", "no-such-linter; true"), "permissions": {"deny": ["Write(a)"]}})
    write_files(tmp_path, {".claude/scenarios/a.yaml": {"steps": [{"user": "Go"}, {"claude": "Done"}]}})
    said = hooksim("test", "--settings", settings, cwd=tmp_path).stdout
    assert "Install the program" in said and 'add `failed: "no-such-linter; true"`' in said
    assert f"--settings '{settings}'" in said and "never decided" not in said


def test_a_failed_call_is_said_to_have_missed_post_tool_use(tmp_path):
    call = {"Bash": "ls", "exit_code": 1, "expect": {"claude_told": "Remember"}}
    scenario = {"steps": [{"user": "Go"}, {"tools": [call]}]}
    write_files(tmp_path, {SETTINGS: {"hooks": on("PostToolUse", "true")}, ".claude/scenarios/a.yaml": scenario})
    assert "in place of PostToolUse" in hooksim("test", cwd=tmp_path).stdout


@pytest.mark.needs("git")
def test_a_test_tells_of_an_edit_that_did_not_fit_and_of_a_hook_that_looks_at_git(tmp_path):
    edit = {"Edit": {"file_path": "${PROJECT}/gone.txt", "old_string": "a", "new_string": "b"}}
    steps = [{"user": "Go"}, {"tools": [edit]}, {"tools": [{"Bash": "ls", "expect": "allowed"}]}]
    hooks = on("PreToolUse", "git diff --quiet 2>/dev/null || { echo Commit >&2; exit 2; }")
    write_files(tmp_path, {SETTINGS: {"hooks": hooks}, ".claude/scenarios/a.yaml": {"steps": steps}})
    said = hooksim("test", cwd=tmp_path).stdout
    assert "! A call of Edit reached no hook" in said and "your uncommitted changes" in said


@pytest.mark.needs("git")
def test_a_worktrees_hooks_count_once_and_are_said_to_differ_from_uncommitted_ones(tmp_path):
    steps = [{"user": "Go"}, {"claude": "Done"}]
    files = {
        SETTINGS: {"hooks": on("Stop", "sh stop.sh")},
        "stop.sh": "true",
        ".claude/scenarios/a.yaml": {"steps": steps},
    }
    write_files(tmp_path, files | {".claude/scenarios/b.yaml": {"session": {"worktree": "w"}, "steps": steps}})
    commit = "git init -q; git add -A; git -c user.name=t -c user.email=t@example.invalid commit -qm start"
    subprocess.run(commit, shell=True, cwd=tmp_path, check=True)
    said = hooksim("test", cwd=tmp_path).stdout
    assert "1 of 1 hook ran without error" in said and "only what is committed" not in said
    assert "only what is committed" in hooksim("test", cwd=write_files(tmp_path, {"stop.sh": ": changed"})).stdout


def test_coverage_does_not_ask_for_what_no_test_can_do(tmp_path):
    settings = {"hooks": on("PreToolUse", "true", matcher="Bash(git *)"), "permissions": {"deny": ["Bash(rm)*"]}}
    steps = [{"user": "Go"}, {"tools": [{"Bash": "ls", "expect": "allowed"}]}]
    write_files(tmp_path, {SETTINGS: settings, ".claude/scenarios/a.yaml": {"steps": steps}})
    said = hooksim("test", cwd=tmp_path).stdout
    assert "nothing can make it fire" in said and "never decided" not in said


def test_by_for_a_hook_after_the_call_is_pointed_to_fired():
    (check,) = checks_of({SETTINGS: {"hooks": on("PostToolUse", "echo No >&2; exit 2")}}, {"expect": {"by": "echo"}})
    assert not check.passed and "use `fired`" in check.happened


def test_a_version_managers_shim_with_nothing_behind_it_is_a_missing_program():
    shim = "echo 'error: rustup could not choose a version of cargo to run' >&2; exit 1"
    (check,) = checks_of(guarded_by("sh tools/cargo || exit 2") | {"tools/cargo": shim})
    assert "it lacks a program" in check.happened


@pytest.mark.parametrize(
    ("body", "percent"), [("sys.exit(2)", 50), ("print('Private key block')", 100), ("return 1", 100)]
)
def test_a_guard_whose_refusal_is_in_a_module_of_its_own_must_refuse_too(tmp_path, body, percent):
    files = {
        SETTINGS: {"hooks": on("PreToolUse", PYTHON)},
        "guard.py": "import sys\nfrom rules import judge\njudge(sys.stdin.read())\n",
        "rules.py": f"import sys\ndef judge(call):\n    if 'force' in call:\n        {body}\n",
        ".claude/scenarios/a.yaml": "steps: [{user: Go}, {tools: [{Bash: ls, expect: allowed}]}]",
    }
    assert f"Coverage {percent}%" in hooksim("test", cwd=write_files(tmp_path, files)).stdout


@pytest.mark.parametrize(
    ("files", "code"),
    [
        ({"~/log": {"contains": "ran"}}, 0),
        ({"~/log": None}, 1),
        ({"~/other": None}, 0),
        ({"/etc/no-such-log": None}, 1),
    ],
)
def test_files_are_looked_for_where_hooks_write_them_or_are_not_known(tmp_path, files, code):
    scenario = {"steps": [{"user": "Go"}], "expect": {"files": files}}
    settings = {"hooks": on("UserPromptSubmit", "echo ran >> ~/log")}
    write_files(tmp_path / ".claude", {"settings.json": settings, "scenarios/a.json": scenario})
    assert hooksim("test", cwd=tmp_path).returncode == code


@pytest.mark.parametrize("command", [("fire", "UserPromptSubmit"), ("run", "a"), ("test", "-k", "a")])
def test_a_hook_that_hides_a_missing_program_is_remarked_on(tmp_path, command):
    settings = {"hooks": on("UserPromptSubmit", "no-such-formatter . 2>/dev/null || true")}
    write_files(tmp_path / ".claude", {"settings.json": settings, "scenarios/a.json": {"steps": [{"user": "Go"}]}})
    assert "use no-such-formatter, which this machine lacks" in " ".join(hooksim(*command, cwd=tmp_path).stdout.split())


@pytest.mark.parametrize(
    ("runner", "folder"), [("npx", ".npm/_npx/1a/node_modules/.bin"), ("uvx", ".cache/uv/archive-v0/1a/bin")]
)
def test_a_program_in_its_runners_cache_is_here(tmp_path, home, monkeypatch, runner, folder):
    for name in ("npm_config_cache", "UV_CACHE_DIR", "XDG_CACHE_HOME"):
        monkeypatch.delenv(name, raising=False)
    project = write_files(tmp_path / "app", {".claude/settings.json": {"hooks": on("Stop", f"{runner} tidy-up")}})
    assert "tidy-up (not here)" in hooksim("check", cwd=project).stdout
    write_files(home, {f"{folder}/tidy-up": "#!/bin/sh"})
    assert "tidy-up (not here)" not in hooksim("check", cwd=project).stdout


def test_a_missing_program_is_a_reason_for_a_file_that_was_not_made(tmp_path):
    settings = {"hooks": on("UserPromptSubmit", "no-such-maker out 2>/dev/null || true")}
    scenario = {"steps": [{"user": "Go"}], "expect": {"files": {"out": {"contains": "x"}}}}
    write_files(tmp_path / ".claude", {"settings.json": settings, "scenarios/a.json": scenario})
    why = hooksim("test", cwd=tmp_path).stdout.partition("  why")[2].partition("open it")[0]
    assert "this machine lacks" in why
