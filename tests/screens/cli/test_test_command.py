import os
import re
import shlex
import signal
import subprocess
import time
from xml.etree import ElementTree

import pytest

from screens.cli import APP, build_parser
from tests.support import HOOKSIM, hooksim, on, write_files

GUARD = "#!/bin/sh\ngrep -q force && { echo No force >&2; exit 2; }\nexit 0\n"
PASSING = "steps:\n  - user: Go\n  - tools:\n      - Bash: git push --force\n        expect: denied\n"
FAILING = PASSING.replace("--force", "-f")


@pytest.fixture
def project(tmp_path):
    hooks = on("PreToolUse", '"$CLAUDE_PROJECT_DIR"/guard.sh', matcher="Bash")
    return write_files(tmp_path / "my app", {".claude/settings.json": {"hooks": hooks}, "guard.sh": GUARD})


def add(project, **scenarios):
    write_files(project / ".claude/scenarios", {f"{name}.yaml": text for name, text in scenarios.items()})


def wait_until(condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.05)


def test_a_failure_says_what_why_where_and_how_to_open_it(project):
    add(project, **{"it's bad": FAILING, "good": PASSING})
    done = hooksim("test", cwd=project)
    assert done.returncode == 1
    for text in ("it's bad.yaml:4", "expected  denied, but got: allowed", "guard.sh ran, and said nothing"):
        assert text in done.stdout
    assert "1 passed, 1 failed" in done.stdout
    _, *words = shlex.split(re.search(r"open it +(.*)", done.stdout)[1])
    assert words == [".claude/scenarios/it's bad.yaml", "--at", "steps.1.tools.0", "--shared-only"]
    assert build_parser(APP).parse_args(words).at == "steps.1.tools.0"


@pytest.mark.parametrize(
    ("guard", "matcher", "fact", "name"),
    [
        (GUARD.replace("exit 2", "exit 1"), "Bash", "No force", "exit-1-does-not-block"),
        (GUARD, "bash", "matches nothing", "matcher-never-matches"),
    ],
)
def test_the_mistake_behind_a_failure_is_told_once_with_its_fix(project, guard, matcher, fact, name):
    hooks = on("PreToolUse", '"$CLAUDE_PROJECT_DIR"/guard.sh', matcher=matcher)
    write_files(project, {".claude/settings.json": {"hooks": hooks}, "guard.sh": guard})
    add(project, a=PASSING)
    said = hooksim("test", cwd=project).stdout
    told = "\n".join(line for line in said.splitlines() if "grep -q" not in line)  # the corrected script
    assert [told.count(text) for text in (fact, name, "open it", "did not run")] == [1, 1, 1, 0]
    assert re.search(rf"why +.*{fact}.*\n  fix +\S+:\d+ \({name}\)", said)


def test_an_expectation_that_is_not_reached_names_what_cut_the_turn_short(project):
    write_files(project, {".claude/settings.json": {"hooks": on("UserPromptSubmit", "echo Closed >&2; exit 2")}})
    add(project, a=PASSING)
    done = hooksim("test", cwd=project)
    assert done.returncode == 1 and "Before it, on UserPromptSubmit" in done.stdout and "--at steps.0 " in done.stdout


def test_personal_hooks_fire_only_on_request(project, home, tmp_path_factory):
    mark = tmp_path_factory.mktemp("marks") / "fired"
    mine = {"hooks": on("PreToolUse", f"echo x >> {mark}")}
    write_files(home, {".claude/settings.json": mine})
    write_files(project, {".claude/settings.local.json": mine})
    add(project, a=PASSING)
    assert "shared project settings only" in hooksim("test", cwd=project).stdout
    assert not mark.exists()
    assert "shared project settings only" not in hooksim("test", "--personal", cwd=project).stdout
    assert mark.exists()


def test_each_scenario_gets_a_clean_workspace(project):
    text = "steps:\n  - user: Go\n    expect: {files: {left: null}}\n  - write: {left: over, guard.sh: null}\n"
    add(project, a=text, b=text, c=PASSING)
    assert hooksim("test", "-j", 1, cwd=project).returncode == 0
    assert not (project / "left").exists()


def test_scenarios_play_at_the_same_time(project, tmp_path):
    meet = f"touch {tmp_path}/$ME; until [ -e {tmp_path}/a -a -e {tmp_path}/b ]; do sleep 0.05; done; echo Met"
    write_files(project, {".claude/settings.json": {"hooks": on("SessionStart", meet, timeout=30)}})
    add(project, **{me: f"session: {{env: {{ME: {me}}}}}\nsteps: []\nexpect: {{claude_told: Met}}" for me in "ab"})
    assert hooksim("test", cwd=project).returncode == 0


def test_choosing_scenarios(project, tmp_path):
    add(project, one="name: Force Pushes\n" + PASSING, two=FAILING)
    for words in (["-k", "pushes"], ["-k", "ONE"], ["one"], ["one", ".claude/scenarios/one.yaml"]):
        assert "\n1 passed ·" in hooksim("test", *words, cwd=project).stdout
    from_outside = hooksim("test", "my app", cwd=tmp_path).stdout
    assert "1 passed, 1 failed" in from_outside and f"--project '{project}'" in from_outside


@pytest.mark.parametrize("words", [[], ["empty"], ["nothing"], ["tour", "-k", "zzz"]])
def test_finding_no_tests_is_not_success(project, words):
    (project / "empty").mkdir()
    done = hooksim("test", *words, cwd=project)
    assert done.returncode == 2 and done.stderr.startswith("hooksim: ")


def test_a_bad_file_hides_no_other_and_all_reach_junit(project):
    add(
        project,
        a="steps:\n  - usr: Go\n",
        b=PASSING,
        c=FAILING,
        d="project: gone\nsteps: []",
        e="steps: [{each: {Bash: [ls]}}]",
    )
    done = hooksim("test", "--junit", "out/report.xml", cwd=project)
    assert done.returncode == 2 and "a.yaml:2: unknown key 'usr'" in done.stdout
    assert "2 passed, 1 failed, 2 could not be played" in done.stdout
    report = ElementTree.parse(project / "out/report.xml").getroot()
    assert [report.get(total) for total in ("tests", "failures", "errors")] == ["5", "1", "2"]
    assert "--at steps.1.tools.0" in report.find(".//failure").text


def test_a_hooks_output_stays_text_and_secrets_are_masked(project):
    write_files(project, {"guard.sh": "#!/bin/sh\nprintf '\\033[2J]]></a>[/x] %s' \"$MY_TOKEN\" >&2; exit 1"})
    add(project, a=PASSING)
    env = os.environ | {"MY_TOKEN": "swordfish-1234"}
    shown = hooksim("test", "--junit", "r.xml", cwd=project, env=env).stdout
    for text in (shown, ElementTree.parse(project / "r.xml").find(".//failure").text):
        assert "␛[2J]]></a>[/x] [masked]" in text and "swordfish" not in text and "\x1b" not in text
    assert "swordfish" not in (project / "r.xml").read_text()
    assert "swordfish-1234" in hooksim("test", "--no-mask", cwd=project, env=env).stdout


def test_fail_under(project):
    add(project, a=FAILING.replace("denied", "allowed"))
    assert hooksim("test", "--fail-under", 50, cwd=project).returncode == 0
    done = hooksim("test", "--fail-under", 51, "--junit", "r.xml", cwd=project)
    assert done.returncode == 1 and re.search(r"never refused +guard.sh", done.stdout)
    assert ElementTree.parse(project / "r.xml").getroot().get("failures") == "1"
    assert hooksim("test", "--fail-under", "nan", cwd=project).returncode == 2


def test_watch_runs_again_on_a_change_and_leaves_nothing_behind(project, tmp_path):
    add(project, a=FAILING)
    log, scratch = project / "log.txt", tmp_path / "scratch"
    scratch.mkdir()
    command, env = [HOOKSIM, "test", "--watch", "--junit", "r.xml"], os.environ | {"TMPDIR": str(scratch)}
    with log.open("w") as out, subprocess.Popen(command, cwd=project, stdout=out, env=env) as process:
        try:
            wait_until(lambda: "Watching" in log.read_text())
            write_files(project, {"guard.sh": GUARD.replace("-q force", "-q push")})
            wait_until(lambda: "1 passed" in log.read_text())
        finally:
            process.send_signal(signal.SIGINT)
    assert process.returncode == 130 and "1 failed" in log.read_text() and not list(scratch.iterdir())


def test_an_interrupt_ends_the_hooks_and_removes_the_workspaces(project, tmp_path):
    write_files(
        project, {"guard.sh": f"#!/bin/sh\necho $$ > {tmp_path}/new; mv {tmp_path}/new {tmp_path}/pid; sleep 99"}
    )
    add(project, a=PASSING, b=PASSING)
    (scratch := tmp_path / "scratch").mkdir()
    with subprocess.Popen([HOOKSIM, "test"], cwd=project, env=os.environ | {"TMPDIR": str(scratch)}) as process:
        wait_until((tmp_path / "pid").exists)
        process.terminate()
    assert process.returncode == 143 and not list(scratch.iterdir())


def test_a_failure_gives_the_likely_cause_for_a_guard_that_said_nothing(tmp_path):
    files = {
        ".claude/settings.json": {"hooks": on("PreToolUse", 'case "$CLAUDE_TOOL_INPUT" in *rm*) exit 2 ;; esac')},
        ".claude/scenarios/a.yaml": "steps: [{user: Go}, {tools: [{Bash: rm a, expect: denied}]}]",
    }
    done = hooksim("test", cwd=write_files(tmp_path, files))
    assert done.returncode == 1 and "Claude Code does not set it" in done.stdout


def test_a_refusal_within_an_allowed_call_is_pointed_to(tmp_path):
    session = "session: {env: {CLAUDE_CODE_ENABLE_TODO_TOOLS: '1'}}"
    calls = "{TaskCreate: {subject: A, description: B}, expect: denied}"
    files = {".claude/settings.json": {"hooks": on("TaskCreated", "echo No >&2; exit 2")}}
    files[".claude/scenarios/a.yaml"] = f"{session}\nsteps: [{{user: Go}}, {{tools: [{calls}]}}]"
    assert "put `expect: blocked` on the step" in hooksim("test", cwd=write_files(tmp_path, files)).stdout


def test_a_function_of_a_sourced_file_is_no_missing_program_and_a_comment_says_what_is_no_guard(tmp_path):
    script = '. "$(dirname "$0")/lib.sh"\ntidy || exit 1\n'
    files = {".claude/settings.json": {"hooks": on("Stop", 'sh "$CLAUDE_PROJECT_DIR/stop.sh"')}, "stop.sh": script}
    files |= {"lib.sh": "tidy() {\n  true\n}\n", ".claude/scenarios/a.yaml": "steps: [{user: Go}, {claude: Done}]"}
    said = hooksim("test", cwd=write_files(tmp_path, files)).stdout
    assert "not all tested" not in said and "Coverage 50%" in said and "hooksim: not a guard" in said
    write_files(tmp_path, {"stop.sh": f"# hooksim: not a guard\n{script}"})
    assert "Coverage 100%" in hooksim("test", cwd=tmp_path).stdout


@pytest.mark.parametrize(
    ("args", "has_coverage"),
    [
        ((), True),
        (("-k", "one"), False),
        (("one",), False),
        (("one", "two"), True),
        (("-k", "yaml"), True),
        (("one", "--fail-under", "1"), True),
    ],
)
def test_coverage_is_of_all_the_scenarios_or_left_out(project, args, has_coverage):
    add(project, one=PASSING, two=PASSING)
    assert ("Coverage 100%" in hooksim("test", *args, cwd=project).stdout) == has_coverage


def test_a_prompt_hook_that_never_refused_is_given_no_comment_to_add(project):
    hooks = {"Stop": [{"hooks": [{"type": "prompt", "prompt": "Is it done?"}]}]}
    write_files(project, {".claude/settings.json": {"hooks": hooks}})
    add(project, one="steps: [{user: Go}]")
    said = hooksim("test", cwd=project).stdout
    assert "`verdicts: [{ok: false, reason: TEXT}]`" in said and "not a guard" not in said


def test_a_rule_that_refuses_before_the_hook_is_explained_by_test_and_by_fire(project):
    write_files(project, {".claude/settings.json": {"permissions": {"deny": ["Read(.env)"]}}})
    call = {"Write": {"file_path": "${PROJECT}/.env", "content": ""}, "expect": "allowed"}
    add(project, one={"steps": [{"user": "Go"}, {"tools": [call]}]})
    for command in (("test",), ("fire", "PreToolUse", "--file", ".env")):
        assert "a Read rule stops a Write or an Edit too" in " ".join(hooksim(*command, cwd=project).stdout.split())


def test_words_that_claude_was_not_told_come_with_their_fix_and_without_colours(project):
    write_files(
        project, {".claude/settings.json": {"hooks": on("PostToolUse", r"printf '\033[91merror\033[0m a.py:3'")}}
    )
    add(project, one={"steps": [{"user": "Go"}, {"tools": [{"Bash": "ls", "expect": {"claude_told": "a.py"}}]}]})
    said = hooksim("test", cwd=project).stdout
    assert "(claude-is-not-told)" in said and "said “error a.py:3”" in said


def test_a_filter_on_a_suite_elsewhere_leaves_coverage_out_too(project):
    write_files(project, {"t/one.yaml": PASSING, "t/two.yaml": PASSING})
    assert "Only some of the scenarios ran" in hooksim("test", "t", "-k", "one", cwd=project).stdout


def _with_hooks(tmp_path, hooks, file=".claude/settings.json", **scenarios):
    add(write_files(tmp_path, {file: {"hooks": hooks}}), **scenarios)
    return hooksim("test", cwd=tmp_path).stdout


def test_a_loggers_mistake_is_not_given_as_the_reason_for_a_verdict(tmp_path):
    said = _with_hooks(tmp_path, on("PreToolUse", 'echo "$(date) $CLAUDE_TOOL_NAME" >> log'), push=PASSING)
    assert "1 failed" in said and "input-from-environment" not in said


def test_broken_json_fails_a_test_with_its_fix(tmp_path):
    hooks = on("PostToolUse", """printf '{"note": "a\\nb"}'""")
    assert "(text-around-json)" in _with_hooks(tmp_path, hooks, ls="steps: [{user: Go}, {tools: [{Bash: ls}]}]")


def test_a_failure_names_the_hooks_that_were_left_out(tmp_path):
    said = _with_hooks(tmp_path, on("PreToolUse", "exit 2"), ".claude/settings.local.json", push=PASSING)
    assert "Not loaded: 1 hook" in said and "--personal" in said


def test_coverage_names_a_hook_that_never_said_anything_and_one_that_also_broke(tmp_path):
    hooks = on("PostToolUse", "true quiet", "echo loud", "grep -q pwd && no-such-program; true")
    said = _with_hooks(tmp_path, hooks, ls="steps: [{user: Go}, {tools: [{Bash: ls}, {Bash: pwd}]}]")
    assert "2 of 3 hooks ran without error" in said and "broke at times  grep" in said
    assert re.search(r"always silent +true quiet on \w+ ·", said)


@pytest.mark.parametrize(("jobs", "is_crowded"), [("2", True), ("1", False)])
def test_a_timeout_fails_and_is_put_in_doubt_only_beside_other_scenarios(project, jobs, is_crowded):
    write_files(project, {".claude/settings.json": {"hooks": on("PreToolUse", "sleep 30", timeout=0.2)}})
    add(project, a=PASSING, b=PASSING)
    done = hooksim("test", "-j", jobs, cwd=project)
    assert done.returncode == 1 and ("run with -j 1" in done.stdout) == is_crowded


def test_a_guard_that_was_always_muted_is_not_asked_for_a_refusal(project):
    add(project, a="session: {mute: [guard.sh]}\n" + PASSING.replace("denied", "allowed"))
    said = hooksim("test", cwd=project).stdout
    assert "no test starts it" in said and "test a refusal" not in said


@pytest.mark.parametrize(("matcher", "is_a_cause"), [("Bash(git push*)", True), ("Bash(git commit*)", False)])
def test_a_condition_in_a_matcher_explains_only_the_calls_that_it_is_about(project, matcher, is_a_cause):
    write_files(project, {".claude/settings.json": {"hooks": on("PreToolUse", "exit 2", matcher=matcher)}})
    add(project, a=PASSING)
    failure = hooksim("test", cwd=project).stdout.partition("open it")[0]
    assert ("matcher-never-matches" in failure) == is_a_cause


def test_a_skipped_deny_rule_is_no_reason_for_a_refusal(project):
    settings = {"hooks": on("PreToolUse", "echo No >&2; exit 2"), "permissions": {"deny": ["Bash(git push *"]}}
    write_files(project, {".claude/settings.json": settings})
    add(project, a=PASSING.replace("denied", "allowed"))
    failure, _, rest = hooksim("test", cwd=project).stdout.partition("open it")
    assert "invalid-rule" not in failure and "invalid-rule" in rest


def test_rules_that_no_test_could_make_decide_are_said_not_to_count(project):
    write_files(project, {".claude/settings.local.json": {"permissions": {"deny": ["Write(.env)", "Edit(.env)"]}}})
    add(project, a=PASSING)
    said = hooksim("test", "--personal", cwd=project).stdout
    assert re.search(r"not counted +1 rule +Write\(.env\)", said) and "1 deny rule  Edit(.env)" in said


@pytest.mark.parametrize(("effect", "is_told"), [("", True), (", git: {switch: feat}", False)])
def test_a_scripted_switch_of_branch_is_said_to_have_had_no_effect(project, effect, is_told):
    hooks = on("PreToolUse", 'echo "Not on the branch $(git branch --show-current)" >&2; exit 2', matcher="Write")
    write_files(project, {".claude/settings.json": {"hooks": hooks}})
    switch = f"{{tools: [{{Bash: git switch -c feat{effect}}}]}}"
    write = "{tools: [{Write: {file_path: a, content: b}, expect: allowed}]}"
    add(project, a=f"session: {{git: true}}\nsteps: [{{user: Go}}, {switch}, {write}]")
    done = hooksim("test", cwd=project)
    assert done.returncode == 1 and ("give that call `git: {switch: feat}`" in done.stdout) == is_told


def test_a_broken_hook_that_a_test_is_not_about_can_be_muted_as_advised(project):
    write_files(project, {".claude/settings.local.json": {"hooks": on("Stop", "./missing.sh")}})
    add(project, a="steps: [{user: Go}, {claude: Done}]")
    advice = re.search(r"add `(mute: .*)` to its `session`", hooksim("test", "--personal", cwd=project).stdout)
    add(project, a=f"session: {{{advice[1]}}}\n{PASSING}")
    assert hooksim("test", "--personal", cwd=project).returncode == 0


@pytest.mark.parametrize(
    ("scenario", "is_covered"),
    [
        ("steps: [{user: Go}, {tools: [{Bash: git push --force}]}]", False),
        ("steps: [{user: Go}, {tools: [{Bash: git push --force}, {Bash: ls, expect: allowed}]}]", False),
        ("steps: [{user: Go, expect: allowed}, {tools: [{Bash: git push --force}]}]", False),
        ("steps: [{user: Go}, {tools: [{Bash: git push --force, expect: denied}]}]", True),
        ("steps: [{user: Go}, {tools: [{Bash: git push --force}], expect: blocked}]", True),
        ("steps: [{user: Go}, {each: {Bash: [git push --force]}, expect: denied}]", True),
        ("steps: [{user: Go}, {tools: [{Bash: git push --force}]}]\nexpect: {claude_told: No force}", True),
        ("steps: [{user: Go}, {tools: [{Bash: git push --force}]}]\nexpect: {within: 60}", False),
    ],
)
def test_a_refusal_is_covered_only_by_an_expectation_that_is_about_it(project, scenario, is_covered):
    add(project, a=scenario)
    done = hooksim("test", "--fail-under", "100", cwd=project)
    assert done.returncode == (not is_covered)
    assert ("refused only where nothing is expected" in done.stdout) != is_covered


def test_a_hook_that_was_to_answer_a_prompt_is_said_to_have_had_none(tmp_path):
    settings = {"hooks": on("PermissionRequest", "./approve.sh"), "permissions": {"allow": ["Bash(git *)"]}}
    write_files(tmp_path, {".claude/settings.json": settings, "approve.sh": "#!/bin/sh\n"})
    add(tmp_path, a="steps: [{user: Go}, {tools: [{Bash: git add ., expect: {by: approve.sh}}]}]")
    assert "approve.sh did not run: PermissionRequest fires only" in hooksim("test", cwd=tmp_path).stdout


def test_muting_is_not_advised_by_a_name_that_means_a_working_guard_too(project):
    script = '#!/bin/sh\n[ "$1" = log ] && exit 1\nexit 0\n'
    hooks = on("PreToolUse", *(f'"$CLAUDE_PROJECT_DIR"/run.sh {job}' for job in ("guard", "log")))
    write_files(project, {".claude/settings.json": {"hooks": hooks}, "run.sh": script})
    add(project, a="steps: [{user: Go}, {tools: [{Bash: ls}]}]")
    said = hooksim("test", cwd=project).stdout
    assert "if meant" in said and "mute" not in said


@pytest.mark.parametrize(
    ("calls", "is_told"),
    [
        (["{Bash: git switch -c feat, git: {switch: feat}}", "{Bash: git switch main}"], True),
        (["{Bash: git switch -c feat, git: {switch: feat}}", "{Bash: git fetch&&(git switch main)}"], True),
        (["{Bash: git switch -c feat}", "{Bash: git checkout next, git: {switch: next}}"], False),
        (["{Bash: git switch -c a+b, git: {switch: a+b}}"], False),
    ],
)
def test_only_the_last_change_of_branch_counts_and_a_silent_guard_is_explained_too(project, calls, is_told):
    hooks = on("PreToolUse", 'test "$(git branch --show-current)" != main || exit 2', matcher="Write")
    write_files(project, {".claude/settings.json": {"hooks": hooks}})
    steps = ", ".join(
        f"{{tools: [{call}]}}" for call in [*calls, "{Write: {file_path: a, content: b}, expect: denied}"]
    )
    add(project, a=f"session: {{git: true}}\nsteps: [{{user: Go}}, {steps}]")
    done = hooksim("test", cwd=project)
    assert done.returncode == 1 and ("never really ran" in done.stdout) == is_told


def test_a_hook_that_breaks_is_said_to_see_the_uncommitted_changes(project):
    write_files(project, {".claude/settings.json": {"hooks": on("Stop", "git status --short; no-such-linter")}})
    add(project, a="steps: [{user: Go}, {claude: Done}]")
    assert "sees your branch and your uncommitted changes" in hooksim("test", cwd=project).stdout


def test_a_formatter_whose_work_is_expected_is_not_listed_as_silent(project):
    write_files(project, {".claude/settings.json": {"hooks": on("PostToolUse", "echo tidy > a.txt")}})
    for expect, is_listed in (("allowed", True), ("{files: {a.txt: {contains: tidy}}}", False)):
        add(
            project,
            a=f"steps: [{{user: Go}}, {{tools: [{{Write: {{file_path: a.txt, content: x}}, expect: {expect}}}]}}]",
        )
        done = hooksim("test", cwd=project)
        assert done.returncode == 0 and ("always silent" in done.stdout) == is_listed


def test_a_file_that_the_session_expects_credits_only_the_hooks_after_its_call(project):
    hooks = on("PostToolUse", "echo tidy > a.txt") | on("Stop", "true")
    write_files(project, {".claude/settings.json": {"hooks": hooks}})
    steps = "steps: [{user: Go}, {tools: [{Write: {file_path: a.txt, content: x}}]}]"
    add(project, a=f"expect: {{files: {{a.txt: {{contains: tidy}}}}}}\n{steps}")
    assert re.search(r"always silent +true on Stop ·", hooksim("test", cwd=project).stdout)


def test_a_refusal_from_the_background_is_none(tmp_path):
    write_files(tmp_path, {".claude/settings.json": {"hooks": on("PreToolUse", "exit 2", **{"async": True})}})
    add(tmp_path, a="steps: [{user: Go}, {tools: [{Bash: ls, expect: allowed}]}, {claude: Done}, {wait: 5}]")
    said = hooksim("test", cwd=tmp_path).stdout
    assert "1 of 1 hook ran without error" in said and "guard refused" not in said


def test_a_test_that_passes_tells_of_an_answer_that_is_ignored_and_of_whose_hooks_ran(tmp_path):
    hooks = on("PreToolUse", """echo '{"permissionDecision": "deny"}'""")
    scenario = "steps: [{user: Go}, {tools: [{Bash: ls}]}]\nexpect: {fired: echo}"
    write_files(tmp_path, {"other/.claude/settings.json": {"hooks": hooks}, "other/.claude/scenarios/a.yaml": scenario})
    done = hooksim("test", "other/.claude/scenarios/a.yaml", cwd=tmp_path)
    assert done.returncode == 0 and "wrong-output-shape" in done.stdout and "its own project, other" in done.stdout


def test_the_usual_prompt_is_told_from_one_that_the_policy_calls_for(tmp_path):
    scenario = "session: {permission_mode: default}\nsteps:\n  - each: {Bash: [git push]}\n"
    scenario += "    expect: {outcome: [denied, asked], by: hook or rule}\n"
    write_files(tmp_path, {".claude/scenarios/holes.yaml": scenario})
    assert "That is only Claude Code's usual prompt" in hooksim("test", cwd=tmp_path).stdout


@pytest.mark.parametrize(("command", "exists"), [("date >> calls.log", True), ("true || date >> calls.log", False)])
def test_a_logger_is_not_called_silent_once_a_test_finds_its_file(tmp_path, command, exists):
    scenario = {"expect": {"files": {"calls.log": {"exists": exists}}}, "steps": [{"user": "go"}, {"claude": "Done"}]}
    files = {".claude/settings.json": {"hooks": on("Stop", command)}, ".claude/scenarios/a.json": scenario}
    said = hooksim("test", cwd=write_files(tmp_path, files)).stdout
    assert "1 passed" in said and ("always silent" in said) != exists
