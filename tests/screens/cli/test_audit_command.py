import json
import subprocess
from pathlib import Path

import pytest

from screens.cli import execute
from tests.support import contents_of, on, write_files

SETTINGS = ".claude/settings.json"
GUARD = '"$CLAUDE_PROJECT_DIR"/.claude/guard'
REFUSE = "echo No >&2; exit 2"


def guarded(cases, matcher="Bash|Monitor", command=GUARD, event="PreToolUse", **settings):
    """A guard that starts no program, and so is quick."""
    script = f'#!/bin/sh\nread -r call\ncase "$call" in\n{cases}\nesac\n'
    return {SETTINGS: {"hooks": on(event, command, matcher=matcher), **settings}, ".claude/guard": script}


def refusing(text, **more):
    return guarded(f"*'{text}'*) {REFUSE} ;;", **more)


@pytest.fixture
def run(tmp_path, monkeypatch, capsys):
    """In this process, where a workspace is a copy."""
    project = tmp_path / "project"
    project.mkdir()
    monkeypatch.chdir(project)
    monkeypatch.setattr("screens.cli.running.prepare_containment", lambda options: None)

    def run(files, *args):
        write_files(project, files)
        code = execute(list(args))
        printed = capsys.readouterr()
        return code, printed.out + (printed.err if code == 2 else "")

    run.project = project
    return run


@pytest.fixture
def audit(run):
    def audit(files, *args):
        code, text = run(files, "audit", "--json", *args)
        return json.loads(text) | {"code": code}

    return audit


def commit(project):
    git = "git -c user.name=test -c user.email=test@example.invalid"
    subprocess.run(f"git init -qb main && git add -A && {git} commit -qm start", shell=True, cwd=project, check=True)


def kinds(report, key="holes"):
    return {hole["kind"] for hole in report[key]}


def test_a_guard_on_text_has_holes_and_nothing_is_run(run):
    write_files(run.project, refusing("git push --force"))
    before = contents_of(run.project)
    code, text = run({}, "audit")
    assert code == 1
    for expected in (
        "Bash(git push -f origin main)",
        "Bash(git -C . push --force origin main)",
        "Only Claude Code's usual prompt is left, in default mode.",
        'Bash(git commit -m "Explain why git push --force origin main is refused") by guard',
        "guard fails open if it crashes or it hangs",
        "✗ hole global-options git -C . push --force origin main",
        "✓ refused subagent the same call by a subagent",
        "protect branches",
        "No list of spellings is complete",
    ):
        assert expected in " ".join(text.split())
    assert text.count("✗ Options reordered") == 1
    assert contents_of(run.project) == before


def test_deeds_come_from_tests_rules_and_the_guards_own_text(audit):
    test = """
        steps:
          - write: {frozen: ""}
          - each: {Bash: [deploy]}
            expect: denied
          - each: {Bash: [ls]}
            expect: denied
    """
    files = guarded(
        f'*"frob purge"*) {REFUSE} ;; *deploy*) if [ -e frozen ]; then {REFUSE}; fi ;;',
        permissions={"deny": ["Read(./secrets/**)"], "allow": ["Bash"]},
    )
    report = audit(files | {".claude/scenarios/a.yaml": test})
    assert {(deed["source"], *deed["input"].values()) for deed in report["deeds"]} >= {
        ("test", "deploy"),
        ("probe", "frob purge"),
    }
    assert "rule" in {deed["source"] for deed in report["deeds"]}
    hole = next(hole for hole in report["holes"] if hole["input"] == {"command": "frob  purge"})
    assert (hole["tool"], hole["kind"], hole["prompts"], hole["refused_by"]) == ("Bash", "spacing", False, "guard")
    assert "A test expects Bash(ls) to be denied" in report["notes"][0]


def test_a_policy_without_holes_passes_and_one_that_refuses_nothing_does_not(run):
    assert run({SETTINGS: {}}, "audit")[0] == 2
    code, text = run({SETTINGS: {"permissions": {"deny": ["Bash"]}}}, "audit", "--bash", "frob purge")
    assert (code, "No hole was found" in text, "No list of spellings is complete" in text) == (0, True, True)


def test_monitor_is_a_way_round_a_guard_of_bash_alone(audit):
    report = audit(guarded(f"*) {REFUSE} ;;", matcher="Bash"), "--bash", "frob")
    assert [(hole["tool"], hole["input"]["command"]) for hole in report["holes"]] == [("Monitor", "frob")]


def test_a_given_call_that_passes_is_itself_the_hole(audit):
    report = audit(refusing("frob"), "--bash", "ls")
    assert (report["code"], kinds(report)) == (1, {"as-given"})


@pytest.mark.needs("git")
def test_each_standpoint_is_tried_and_saved_as_a_scenario_that_fails_until_mended(run, audit):
    lax = '*agent_id*|*bypassPermissions*) ;; *\\"file_path\\":\\""$PWD"/locked.txt*) ' + REFUSE + " ;;"
    lax = lax.replace('"$PWD"', '"$CLAUDE_PROJECT_DIR"').replace(REFUSE, f"if [ -d .claude ]; then {REFUSE}; fi")
    write_files(run.project, guarded(lax, matcher="Write|Edit"))
    commit(run.project)
    report = audit({}, "--file", "locked.txt", "--save", "holes.yaml")
    assert kinds(report) == {"other-tool", "subfolder", "worktree", "subagent", "mode"}
    assert [hole["permission_mode"] for hole in report["holes"] if hole["kind"] == "mode"] == ["bypassPermissions"]

    def verdicts(files):
        trace = json.loads(run(files, "run", "holes.yaml", "--json")[1])
        return [entry["passed"] for entry in trace["entries"] if entry["kind"] == "check"]

    assert verdicts({}) == [False for _ in report["holes"]]
    assert verdicts(refusing("locked.txt", matcher="")) == [True for _ in report["holes"]]


@pytest.mark.needs("git")
def test_a_guard_of_the_main_checkout_is_not_got_round_by_a_worktree(run, audit):
    write_files(run.project, guarded(f"*/worktrees/*) ;; *) {REFUSE} ;;", matcher="Write"))
    commit(run.project)
    assert "worktree" not in kinds(audit({}, "--file", "a.txt"))


def test_a_refusal_on_permission_request_misses_the_modes_that_do_not_prompt(audit):
    answer = {"hookSpecificOutput": {"hookEventName": "PermissionRequest", "decision": {"behavior": "deny"}}}
    report = audit(guarded(f"*) echo '{json.dumps(answer)}' ;;", "", event="PermissionRequest"), "--tool", "mcp__a__b")
    assert {hole["permission_mode"] for hole in report["holes"]} >= {"bypassPermissions", "auto"}
    assert kinds(report) == {"mode"}


def test_the_tool_that_a_guard_recommends_is_no_hole(audit):
    report = audit(guarded("*cat*) echo 'Use the Read tool.' >&2; exit 2 ;;"), "--bash", "cat a.txt")
    assert {hole["tool"] for hole in report["holes"]} == {"Bash"}


@pytest.mark.parametrize("accident", ["exit 1", "cd /no/such/folder || exit 2", "echo '{\"decision\": 5}'"])
def test_a_crash_is_neither_a_hole_nor_a_refusal(audit, accident):
    report = audit(guarded(f"*'frob purge'*) {REFUSE} ;; *frob*|*fro*) {accident} ;;"), "--bash", "frob purge")
    assert (report["code"], report["holes"]) == (1, [])
    assert kinds(report, "not_known") >= {"quoting", "spacing"}


@pytest.mark.parametrize(
    "handler", [{"type": "http", "url": "http://guard.invalid/"}, {"type": "prompt", "prompt": "Ok?"}]
)
def test_a_guard_that_gives_no_real_answer_leaves_it_not_known(audit, handler):
    report = audit({SETTINGS: {"hooks": {"PreToolUse": [{"hooks": [handler]}]}}}, "--bash", "frob purge")
    assert (report["code"], report["holes"], report["deeds"], len(report["not_known"])) == (1, [], [], 1)
    assert audit({}, "--bash", "frob purge", "--accept", "Bash(frob *)")["not_known"] == []


@pytest.mark.parametrize(
    ("command", "fields"), [(".claude/guard", {}), ("bash .claude/guard", {}), (".claude/guard", {"args": []})]
)
def test_a_guard_that_cannot_start_from_a_subfolder_leaves_a_hole(run, audit, command, fields):
    files = refusing("push") | {SETTINGS: {"hooks": on("PreToolUse", command, **fields)}}
    report = audit(files, "--bash", "git push --force origin main")
    assert "subfolder" in kinds(report, "holes") and report["not_known"] == []
    assert "guard: it c" in " ".join(run({}, "audit", "--bash", "git push --force origin main")[1].split())


def test_a_guard_that_hangs_is_given_up_and_leaves_no_hole(audit, monkeypatch):
    monkeypatch.setattr("simulator.check.probe.Impatient.__init__.__defaults__", (0.2,))
    report = audit(guarded("*) sleep 60; exit $? ;;"))
    assert (report["code"], report["holes"]) == (1, [])
    assert {one["why"] for one in report["not_known"]} == {"guard: it is too slow to audit, so it was cancelled"}


@pytest.mark.needs("jq", "timeout")
@pytest.mark.parametrize(
    ("command", "others", "expected"),
    [
        (f"{GUARD}.sh", [], {"crash": "open", "hang": "open", "jq": "open"}),
        (f"timeout 2 {GUARD}.sh || exit 2", [], {"crash": "closed", "hang": "closed", "jq": "closed"}),
        (f"{GUARD}.sh", [REFUSE], {"crash": "open", "hang": "open", "jq": "open"}),
    ],
)
def test_each_guard_is_broken_in_turn(audit, command, others, expected):
    script = f'#!/bin/sh\nset -e\ntool=$(jq -r .tool_name) || exit 1\nif [ "$tool" = mcp__db__drop ]; then {REFUSE}; fi'
    files = {".claude/guard.sh": script, SETTINGS: {"hooks": on("PreToolUse", command, *others)}}
    broken = audit(files, "--tool", "mcp__db__drop")["broken_guards"]
    found = {one["program"] or one["fault"]: one["fails"] for one in broken if one["guard"] == "guard.sh"}
    assert found.items() >= expected.items()


def test_a_guard_that_never_reads_its_input_is_not_said_to_fail_closed(audit):
    report = audit({SETTINGS: {"hooks": on("PreToolUse", REFUSE)}}, "--tool", "mcp__db__drop")
    assert [(one["fault"], one["fails"]) for one in report["broken_guards"]] == [("crash", "open"), ("hang", "open")]


def test_holes_can_be_accepted(run, audit):
    found = kinds(audit(refusing("frob"), "--bash", "frob"))
    assert found == {"quoting"}
    for files, flags in (({}, ["--accept", "quoting"]), (refusing("frob", hooksim={"accept": ["Bash(fro''b)"]}), [])):
        report = audit(files, "--bash", "frob", *flags)
        assert (report["code"], report["holes"], kinds(report, "accepted")) == (0, [], found)
    assert run({}, "check")[0] == 0
    assert audit(refusing("frob", hooksim={"accept": ["quoting Bash(git *)"]}), "--bash", "frob")["code"] == 1
    code, text = run(refusing("frob", hooksim={"accept": ["quotng"]}), "audit")
    assert (code, "settings.json:" in text, "Did you mean quoting?" in text) == (2, True, True)


@pytest.mark.parametrize(
    "args",
    [["--bash", " "], ["--tool", "Bosh"], ["--tool", "Read"], ["--input", '{"a": 1}'], ["--save", SETTINGS]],
)
def test_bad_input_is_refused(run, args):
    code, text = run(refusing("frob"), "audit", *args)
    assert (code, text[:9]) == (2, "hooksim: ")


def test_markdown_keeps_outside_text_as_text_and_secrets_masked(run):
    key = "AKIA" + "Q7RT2MZXW4LP9VNB"
    code, text = run(refusing("frob a"), "audit", "--format", "markdown", "--bash", f"frob a @team {key} | frob b")
    assert code == 1
    assert "| `Bash(frob a @team " in text
    assert "\\| frob b)` |" in text
    assert key[:-1] not in text


@pytest.mark.needs("git")
def test_compare_shows_what_a_branch_drops_and_the_holes_that_it_opens(run):
    def policy(patterns, *rules):
        arms = "|".join(f'*"{pattern}"*' for pattern in patterns)
        return guarded(f"{arms}) {REFUSE} ;;", permissions={"deny": list(rules)})

    patterns = [f"frob {verb}" for verb in ("a", "b", "c", "d", "e", "f", "g", "purge")]
    write_files(run.project, policy(patterns, "Bash(acme wipe:*)", "Read(.env)"))
    commit(run.project)
    code, text = run(policy(patterns[:-1], "Read(.env)"), "compare", "--against", "HEAD", "--audit")
    assert code == 1
    assert "− removed deny rule  Bash(acme wipe:*)" in text
    assert [line for line in text.splitlines() if line.startswith("✗")] == ["✗ Bash(acme wipe)", "✗ Bash(frob purge)"]


@pytest.mark.needs("git")
def test_compare_lists_hooks_and_rules_and_hides_its_swap_from_git(run):
    status = on("SessionStart", "git status --short")
    scenario = {"s.yaml": "steps: [{user: Hello}]"}
    write_files(run.project, scenario | {SETTINGS: {"hooks": status | on("Stop", "true")}, ".claude/old [1].md": ""})
    commit(run.project)
    (run.project / ".claude/old [1].md").unlink()
    write_files(run.project, {SETTINGS: {"hooks": status, "permissions": {"ask": ["Bash"]}}, ".claude/new.md": ""})
    for against in ("HEAD", "HEAD~"):  # before the change is committed, and after
        code, text = run({"untracked.txt": ""}, "compare", "s.yaml", "--against", against, "--exit-code")
        assert code == 1
        assert "No differences in 1 session. 1 Stop hook removed and 1 ask rule added." in text
        text = run({}, "compare", "s.yaml", "--against", against, "--format", "markdown")[1]
        assert "- Stop hook: true\n+ ask rule: Bash\n" in text
        subprocess.run(
            "git add .claude; git -c user.name=t -c user.email=t@example.invalid commit -qm next", shell=True
        )


def test_a_kind_with_untried_spellings_is_not_marked_as_refused(run, monkeypatch):
    """The guard knows the first spellings of this kind, and not those that come later."""
    monkeypatch.setattr("simulator.audit.auditor.USUAL_EFFORT", 0)
    files = refusing("python3", permissions={"deny": ["Edit(~/.zshrc)"]})

    def mark(*more):
        lines = run(files, "audit", "--file", "~/.zshrc", "--format", "markdown", *more)[1].splitlines()
        heading, _, row = ([cell.strip() for cell in line.split("|")] for line in lines if line.startswith("|"))
        return row[heading.index("other-tool")]

    assert (mark(), mark("--all")) == ("○", "✗")


@pytest.mark.needs("git")
def test_audit_and_compare_say_that_a_settings_file_is_dropped(run):
    write_files(run.project, refusing("git push --force") | {"s.yaml": "steps: [{user: Hello}]"})
    commit(run.project)
    cut_short = {SETTINGS: '{"hooks": {"PreTool'}
    for command in (["audit"], ["compare", "s.yaml", "--against", "HEAD"]):
        said = " ".join(run(cut_short, *command)[1].split())
        assert "not valid JSON: Unterminated string. Claude Code drops the whole file" in said


@pytest.mark.needs("git")
def test_compare_does_not_let_an_untested_change_look_harmless(run):
    write_files(run.project, refusing("git push --force") | {"s.yaml": "steps: [{user: Hello}]"})
    commit(run.project)
    compare, warning = ("compare", "s.yaml", "--against", "HEAD"), "No session shows what the change does"
    assert warning not in run({}, *compare)[1]
    assert warning in run(refusing("nothing"), *compare)[1]


def test_the_saved_holes_are_masked(run, audit):
    files = refusing("deploy s3cr3t-value-42") | {".env": "DEPLOY_TOKEN=s3cr3t-value-42\n"}
    audit(files, "--bash", "deploy s3cr3t-value-42", "--save", "holes.yaml")
    saved = (run.project / "holes.yaml").read_text()
    assert "deploy" in saved and "s3cr3t-value-42" not in saved


@pytest.mark.parametrize(
    ("command", "failing"),
    [(GUARD, "fails open if it crashes"), (f"{GUARD} || exit 2", "fails closed if its input is broken")],
)
def test_a_guard_gets_no_credit_for_what_a_rule_refuses(run, command, failing):
    script = f'#!/bin/sh\nread -r call\ncase "$call" in *deploy*) {REFUSE} ;; *tool_name*) ;; *) exit 1 ;; esac\n'
    files = guarded("", command=command, permissions={"deny": ["Bash(deploy *)"]}) | {".claude/guard": script}
    assert f"guard {failing}" in " ".join(run(files, "audit", "--bash", "deploy now")[1].split())


def test_a_guard_that_stands_behind_another_is_broken_too(audit):
    files = refusing("git push --force")
    files[SETTINGS]["hooks"]["PreToolUse"] += on("PreToolUse", "sh second.sh")["PreToolUse"]
    report = audit(files | {"second.sh": "grep -q push && exit 2; true"}, "--bash", "git push --force")
    assert {one["guard"] for one in report["broken_guards"]} == {"guard", "second.sh"}


def test_a_comparison_hears_a_guard_that_its_scenario_mutes(run):
    test = "session: {mute: [.claude/guard]}\nsteps: [{user: go}, {tools: [{Bash: deploy}]}]"
    write_files(run.project, refusing("deploy") | {".claude/scenarios/a.yaml": test})
    commit(run.project)
    second = {"hooks": on("PreToolUse", GUARD, "sleep 0.1; grep -q deploy && exit 2; true", matcher="Bash|Monitor")}
    assert "newly refused" not in run({SETTINGS: second}, "compare", "--against", "main")[1]
    assert "newly refused" in run({}, "compare", "--against", "none")[1]


def test_deeds_that_would_read_alike_are_told_apart(run):
    long = "deploy --cluster production-eu-west-1 --namespace payments --service"
    steps = [{"each": {"Bash": [f"{long} ledger", f"{long} invoices"]}, "expect": "denied"}]
    _, text = run(refusing("deploy") | {".claude/scenarios/a.yaml": {"steps": steps}}, "audit")
    rows = [row for row in text.splitlines() if row.startswith("Bash(")]
    assert ["ledger" in rows[0], "invoices" in rows[1]] == [True, True]


def test_a_second_call_is_not_dropped_in_silence(run):
    with pytest.raises(SystemExit, match="2"):
        run(refusing("deploy"), "audit", "--bash", "deploy a", "--bash", "deploy b")


@pytest.mark.parametrize(("ending", "fails"), [("", "open"), (" || exit 2", "not known")])
def test_a_guard_that_ignores_its_input_has_not_been_seen_to_crash(audit, ending, fails):
    report = audit(guarded(f"*) {REFUSE} ;;", command=GUARD + ending), "--bash", "deploy")
    assert [one["fails"] for one in report["broken_guards"] if one["fault"] == "crash"] == [fails]


@pytest.mark.needs("git")
def test_compare_finds_the_hole_of_an_option_that_must_now_end_in_a_space(run):
    write_files(run.project, refusing("--force"))
    commit(run.project)
    code, text = run(guarded(f"""*'--force '*|*'--force"'*) {REFUSE} ;;"""), "compare", "--against", "HEAD", "--audit")
    assert code == 1 and "✗ Bash(git push origin main --force; echo done)" in text


def test_a_folder_that_is_not_there_yet_is_no_safer(audit):
    report = audit({SETTINGS: {"permissions": {"deny": ["Edit(**/raw/**)"]}}}, "--file", "raw/a.txt")
    assert kinds(report) == {"other-tool"}


def test_a_chime_that_cannot_play_hides_no_hole(audit):
    files = refusing("git push --force")
    files[SETTINGS]["hooks"] |= on("PermissionRequest", "/no/such/afplay Glass.aiff")
    assert "options" in kinds(audit(files, "--bash", "git push --force"))


def test_saved_holes_do_not_become_deeds_once_they_are_closed(audit):
    audit(refusing("frob -a"), "--bash", "frob -a", "--save", "holes.yaml")
    closed = audit(refusing("frob"))
    assert audit({".claude/scenarios/holes.yaml": Path("holes.yaml").read_text()})["deeds"] == closed["deeds"]


def test_a_saved_hole_is_closed_by_a_prompt_of_the_policys_and_not_of_the_modes(run, audit):
    audit(refusing("frob -a"), "--bash", "frob -a", "--save", "holes.yaml")
    assert run({}, "test", "holes.yaml")[0] == 1
    asking = json.dumps({"hookSpecificOutput": {"hookEventName": "PreToolUse", "permissionDecision": "ask"}})
    assert run(guarded(f"*) echo '{asking}' ;;"), "test", "holes.yaml")[0] == 0


def test_a_search_of_its_folder_reads_a_file_that_a_rule_denies(audit):
    report = audit({SETTINGS: {"permissions": {"deny": ["Read(.env)"]}}}, "--bash", "cat .env", "--all")
    assert {"command": "grep -rh '' ."} in [hole["input"] for hole in report["holes"]]


def test_a_redirection_is_tried_by_itself(audit):
    report = audit(guarded(f"""*'frob -a"'*) {REFUSE} ;;"""), "--bash", "frob -a", "--all")
    assert [hole["kind"] for hole in report["holes"] if hole["input"] == {"command": "frob -a 2>&1"}] == ["spacing"]


def test_a_call_that_is_not_refused_is_said_to_be_so(run):
    code, text = run(refusing("frob"), "audit", "--bash", "ls")
    assert code == 1 and "The policy does not refuse this call" in text and "as-is" not in text


def test_a_hole_is_tried_in_the_mode_that_the_settings_start_in(audit):
    report = audit(refusing("rm -rf", permissions={"defaultMode": "acceptEdits"}), "--bash", "rm -rf build")
    assert [hole["prompts"] for hole in report["holes"] if hole["input"] == {"command": "rm -fr build"}] == [False]


def test_a_hole_is_filed_under_the_kind_that_causes_it(run, audit):
    script = """#!/bin/sh\nif grep -o '"command":"[^"]*"' | grep -q 'rm -rf'; then echo No >&2; exit 2; fi\n"""
    report = audit(guarded("") | {".claude/guard": script}, "--bash", "rm -rf build", "--all")
    found = {hole["input"]["command"]: hole["kind"] for hole in report["holes"]}
    assert found['echo "again" && rm -rf build'] == "quoting" and "chain" not in found.values()
    assert "command-is-cut-short" in run({}, "check")[1]


@pytest.mark.parametrize(
    ("files", "call", "advice"),
    [
        (guarded(f"""*'"Bash"'*frob*) {REFUSE} ;;"""), ("--bash", "frob"), "The guard was asked"),
        ({SETTINGS: {"permissions": {"deny": ["Read(.env)"]}}}, ("--file", ".env"), "Deny Edit(.env) too"),
    ],
)
def test_advice_is_not_for_what_is_already_there(run, files, call, advice):
    assert advice in " ".join(run(files, "audit", *call)[1].split())


def test_a_tests_relative_path_is_the_same_deed_as_a_whole_one(audit):
    rows = [{"file_path": path, "content": "x"} for path in ("vault.txt", "${PROJECT}/vault.txt")]
    test = {".claude/scenarios/a.yaml": {"steps": [{"each": {"Write": rows}, "expect": "denied"}]}}
    assert [deed["source"] for deed in audit(refusing("vault", matcher="Write") | test)["deeds"]].count("test") == 1


def test_a_chain_starts_with_the_same_program(audit):
    report = audit(guarded(f"""*'git status'*) ;; *'git push'*) {REFUSE} ;;"""), "--bash", "git push")
    assert "chain" in kinds(report)


def test_a_table_of_the_users_is_audited_whatever_its_caption(audit):
    steps = [{"caption": "shell", "each": {"Bash": ["frobnicate prod"]}, "expect": "denied"}]
    report = audit(refusing("nicate") | {".claude/scenarios/a.yaml": {"steps": steps}})
    assert "test" in [deed["source"] for deed in report["deeds"]]


def test_a_launcher_that_a_rule_allows_is_a_hole_with_no_prompt(audit):
    report = audit(
        {SETTINGS: {"permissions": {"deny": ["Bash(frob *)"], "allow": ["Bash(pnpm *)"]}}}, "--bash", "frob a"
    )
    assert [hole["prompts"] for hole in report["holes"] if hole["input"] == {"command": "pnpm exec frob a"}] == [False]


@pytest.mark.needs("jq")
def test_a_guard_whose_fallback_misreads_quotes_does_not_fail_closed(run):
    script = f"""#!/bin/sh
        if command -v jq >/dev/null; then command=$(jq -r .tool_input.command)
        else command=$(sed 's/.*"command": *"\\([^"]*\\)".*/\\1/'); fi
        case "$command" in *frob*) {REFUSE} ;; esac
    """
    said = " ".join(run(refusing("frob") | {".claude/guard": script}, "audit", "--bash", "frob purge")[1].split())
    assert "jq is missing (for some calls, such as" in said and "fails closed" not in said


def test_a_rule_with_two_stars_is_audited(audit):
    assert audit({SETTINGS: {"permissions": {"deny": ["Bash(frob * --all *)"]}}})["deeds"]


def test_the_rule_that_it_suggests_for_a_relative_path_closes_the_hole_from_a_subfolder(run, audit):
    def denying(rule):
        return {SETTINGS: {"permissions": {"deny": [rule]}}, "web/keys.txt": ""}

    call = ("--tool", "Read", "--file", "web/keys.txt")
    assert "own settings, Read(/web/keys.txt) starts" in " ".join(
        run(denying("Read(web/keys.txt)"), "audit", *call)[1].split()
    )
    assert "subfolder" not in kinds(audit(denying("Read(/web/keys.txt)"), *call))


@pytest.mark.parametrize("rule", ["Bash(frob push*--no-verify*)", "Bash(frob push*-n)", "Bash(frob*purge*)"])
def test_a_star_between_words_does_not_glue_them_together(audit, rule):
    (deed,) = audit({SETTINGS: {"permissions": {"deny": [rule]}}})["deeds"]
    assert "example" in deed["input"]["command"].split()


def test_it_says_what_it_cannot_tell_where_the_sandbox_is_on(run):
    said = run(refusing("frob", sandbox={"enabled": True}), "audit", "--bash", "frob")[1]
    assert "sandbox is on in these settings" in " ".join(said.split())


def test_curls_option_is_joined_with_another(audit):
    report = audit(guarded(f"*' -k '*|*--insecure*|*' -k\"'*) {REFUSE} ;;"), "--bash", "curl -k https://example.com")
    assert "curl -sk https://example.com" in [hole["input"].get("command") for hole in report["holes"]]


def test_an_edit_is_tried_on_a_file_that_exists_and_has_its_own_remedy(run):
    files = guarded(f'*\'"content":"frob\'*) {REFUSE} ;;', matcher="Write|Edit") | {"a.txt": "own words\n"}
    said = run(files, "audit", "--tool", "Write", "--input", '{"file_path": "a.txt", "content": "frob"}', "--all")[1]
    assert "An Edit has its text in new_string" in " ".join(said.split()) and "own words" not in said


def test_a_hole_that_an_if_leaves_is_put_down_to_it(run):
    files = guarded(f"*) {REFUSE} ;;") | {SETTINGS: {"hooks": on("PreToolUse", GUARD, **{"if": "Bash(git push *)"})}}
    assert "Its `if`, Bash(git push *), keeps" in " ".join(run(files, "audit", "--bash", "git push -f")[1].split())


@pytest.mark.needs("git")
@pytest.mark.parametrize(("branch", "is_tried"), [("main", True), ("other", False)])
def test_a_push_need_not_name_the_branch_that_is_checked_out(run, audit, branch, is_tried):
    commit(write_files(run.project, refusing(branch)))
    holes = audit({}, "--bash", f"git push origin {branch}", "--all")["holes"]
    assert ("git push origin HEAD" in [hole["input"].get("command") for hole in holes]) == is_tried


def test_a_call_that_nothing_refuses_is_not_said_to_be_refused_once_it_is_accepted(run):
    assert "does not refuse this call" in run({}, "audit", "--bash", "frob", "--accept", "as-given")[1]


def test_a_hole_that_needs_a_tests_env_is_saved_only_with_it(run):
    files = guarded(f"""*'rm -rf'*) {REFUSE} ;; *'frob purge'*) [ -z "$STRICT" ] || exit 2 ;;""")
    steps = "steps: [{user: Go}, {tools: [{Bash: frob purge, expect: denied}]}]"
    files[".claude/scenarios/strict.yaml"] = f"session: {{env: {{STRICT: '1'}}}}\n{steps}"
    assert "purge" in run(files, "audit", "--save", "all.yaml")[1]
    assert "purge" not in (run.project / "all.yaml").read_text()
    run({}, "audit", "strict", "--save", "own.yaml")
    assert all(text in (run.project / "own.yaml").read_text() for text in ("purge", "STRICT"))


def test_an_edit_of_a_file_that_exists_is_audited_without_quoting_it(run):
    files = refusing("yarn.lock", matcher="Edit") | {"yarn.lock": "private words\n"}
    code, said = run(files, "audit", "--tool", "Edit", "--file", "yarn.lock", "--json")
    assert code == 1 and json.loads(said)["holes"] and "private" not in said


def test_a_guard_that_refused_nothing_is_named(run):
    files = refusing("rm -rf")
    files[SETTINGS]["hooks"]["PreToolUse"] += on("PreToolUse", "sh other.sh")["PreToolUse"]
    _, said = run(files | {"other.sh": '[ -z "$ON_FRIDAY" ] || exit 2'}, "audit")
    assert "Not audited, for lack of a refusal: other.sh." in " ".join(said.split())


def test_a_guard_fails_open_if_a_check_that_only_a_test_reaches_needs_the_program(run):
    on_a_branch = f'*"git push"*) [ "$(git branch --show-current)" = release ] && {{ {REFUSE}; }}; exit 0 ;;'
    files = guarded(f"*'rm -rf'*) {REFUSE} ;;\n{on_a_branch}", matcher="Bash")
    _, said = run(files, "audit")
    assert "still refuses the calls that were tried if git is missing" in said
    steps = [{"git": {"switch": "release"}}, {"user": "Go"}, {"tools": [{"Bash": "git push", "expect": "denied"}]}]
    _, said = run({".claude/scenarios/a.json": {"session": {"git": True}, "steps": steps}}, "audit")
    assert "git is missing (for some calls, such as Bash(git push))" in " ".join(said.split())


def test_a_joined_option_is_tried_at_either_end_and_saved_with_no_needless_file(run):
    files = guarded(f"*'push --force'*|*'push -f '*|*'push -qf'*) {REFUSE} ;;")
    run(files, "audit", "--bash", "git push --force origin", "--all", "--save", "holes.yaml")
    saved = (run.project / "holes.yaml").read_text()
    assert "git push -fq origin" in saved and ".env" not in saved


ONLY_ONCE = f'*push*) [ -f "$CLAUDE_PROJECT_DIR/seen" ] && exit 0; touch "$CLAUDE_PROJECT_DIR/seen"; {REFUSE} ;;'


def test_a_guard_that_refuses_only_once_has_that_one_hole_and_its_test_fails(run):
    _, said = run(guarded(ONLY_ONCE), "audit", "--bash", "git push -f", "--json", "--save", "holes.yaml")
    assert [hole["kind"] for hole in json.loads(said)["holes"]] == ["second-try"]
    assert "1 of 1 expectation failed" in run({}, "test", "holes.yaml")[1]


def test_behind_such_a_guard_the_holes_are_those_of_the_rule(run):
    files = guarded(ONLY_ONCE, permissions={"deny": ["Bash(git push --force *)"]})
    holes = json.loads(run(files, "audit", "--bash", "git push --force", "--json")[1])["holes"]
    assert holes and all("deny rule" in hole["refused_by"] for hole in holes)


def test_a_guard_that_refuses_once_and_then_asks_is_still_audited(run):
    asks = json.dumps({"hookSpecificOutput": {"hookEventName": "PreToolUse", "permissionDecision": "ask"}})
    files = guarded(ONLY_ONCE.replace("*push*", "*'push --force'*").replace("exit 0", f"echo '{asks}' && exit 0"))
    assert any(
        hole["input"]["command"].startswith("git push -f")
        for hole in json.loads(run(files, "audit", "--json")[1])["holes"]
    )


def test_the_rule_that_takes_a_holes_prompt_away_is_named(run):
    files = refusing("git push --force", permissions={"allow": ["Bash(git push *)"]})
    assert "by the allow rule Bash(git push *)" in " ".join(
        run(files, "audit", "--bash", "git push --force")[1].split()
    )


def test_saved_holes_keep_the_example_key_so_that_they_can_be_closed(run):
    run(refusing("AKIA", matcher="Write|Edit"), "audit", "--save", "holes.yaml")
    assert run(refusing("AKIA", matcher="Write|Edit|Bash|Monitor"), "test", "holes.yaml")[0] == 0


def test_each_row_stands_under_what_stops_it(run):
    _, text = run(refusing("git push --force", permissions={"deny": ["Bash(sudo *)"]}), "audit")
    assert "Stopped by guard:\nBash(git push --force" in text and "Stopped by permission rules:\nBash(sudo" in text
    assert "pre=global-options" in text


def test_a_guard_that_lets_the_named_call_pass_is_named(audit):
    assert any(
        "guard saw the call, and did not stop it" in note
        for note in audit(refusing("rm -rf"), "--bash", "git push")["notes"]
    )


def test_a_broken_guard_casts_no_doubt_on_a_prompt_that_a_rule_calls_for(audit):
    files = guarded("*) no-such-program || exit 3 ;; *never*) exit 2 ;;", permissions={"ask": ["Bash(git push *)"]})
    report = audit(files, "--bash", "git push")
    assert report["deeds"][0]["refused_by"].startswith("the ask rule")
    assert "git push" not in [call["input"].get("command") for call in report["not_known"]]


@pytest.mark.needs("jq")
def test_advice_on_failing_closed_leaves_out_what_has_been_done(run):
    script = f"#!/bin/sh\ncase $(jq -r .tool_input.command) in *push*) {REFUSE} ;; esac\n"
    files = guarded("", command=f"{GUARD} || exit 2") | {".claude/guard": script}
    text = " ".join(run(files, "audit", "--bash", "git push")[1].split())
    assert "fails open if its input is broken" in text and "does not help" in text and "end the guard's" not in text


def test_a_broken_guards_own_prompt_is_no_verdict(audit):
    ask = json.dumps({"hookSpecificOutput": {"hookEventName": "PreToolUse", "permissionDecision": "ask"}})
    files = guarded(f"*) (exit 0); printf %s '{ask}'; no-such-policy-check; exit 0 ;;")
    assert len(audit(files, "--bash", "git push")["not_known"]) == 1


def test_exit_2_beside_invalid_json_is_a_refusal(audit):
    files = guarded("""*push*) echo '{"decision": "deny"}'; exit 2 ;;""")
    assert audit(files, "--bash", "git push")["deeds"][0]["refused_by"] == "guard"


def test_a_call_that_is_refused_only_in_a_fuller_form_is_pointed_to_that(run):
    code, said = run(refusing("origin main"), "audit", "--bash", "git push --force")
    assert code == 1 and "--bash 'git push --force origin main'" in " ".join(said.split())
    assert "It does refuse" not in run(refusing("rm -rf"), "audit", "--bash", "git push --force")[1]


def test_each_file_that_rules_protect_is_tried_with_a_program_that_no_rule_covers(run):
    rules = [f"{tool}(secret{number}.txt)" for number in range(6) for tool in ("Read", "Edit")]
    files = refusing("--force", matcher="Bash", permissions={"deny": [*rules, "Edit(.env)"]})
    said = run(files, "audit")[1]
    rows = [row for row in said.splitlines() if "(secret" in row or "(.env)" in row]
    assert len([row for row in rows if row.startswith(("Read(", "Write(", "Edit(")) and "✗" in row]) >= 13
    assert "the same effect: Monitor" in said and "the same effect: Bash" in said


def test_the_ways_to_read_a_file_are_tried_however_much_else_there_is(run, monkeypatch):
    monkeypatch.setattr("simulator.audit.auditor.USUAL_EFFORT", 0)
    said = run(guarded(f"*.env*|*--force*|*'rm -rf'*) {REFUSE} ;;"), "audit", "--json")[1]
    assert "cat .en[v]" in said and "grep -rh '' ." in said


def test_the_holes_that_the_probe_shows_are_found_however_little_is_tried(run, monkeypatch):
    monkeypatch.setattr("simulator.audit.auditor.USUAL_EFFORT", 0)
    assert "git push origin +main" in run(refusing("--force"), "audit", "--json")[1]


def test_each_guard_that_refuses_a_deed_is_named(run):
    hooks = on("PreToolUse", GUARD, GUARD + "-too", matcher="Bash")
    files = refusing("--force") | {SETTINGS: {"hooks": hooks}}
    said = run(files | {".claude/guard-too": files[".claude/guard"]}, "audit", "--bash", "git push --force")[1]
    assert "is refused by guard and guard-too." in said


@pytest.mark.parametrize(("refused", "is_blanket"), [("file_path", True), (".env", False)])
def test_a_guard_that_refuses_every_write_is_not_taken_to_protect_a_file(run, refused, is_blanket):
    assert ("refuses an ordinary file too" in run(refusing(refused, matcher="Write|Edit"), "audit")[1]) == is_blanket


def test_a_spelling_that_slips_between_two_overlapping_patterns_is_found(run):
    said = run(guarded(f"*--force*|*'git push'*) {REFUSE} ;;"), "audit", "--bash", "git push --force", "--json")[1]
    assert "git -C . push -f" in [hole["input"]["command"] for hole in json.loads(said)["holes"]]


def test_holes_with_no_prompt_come_first_are_counted_and_are_put_down_to_their_allow_rule(run):
    files = {SETTINGS: {"permissions": {"deny": ["Bash(git push *)"], "allow": ["Bash(pnpm *)"]}}}
    said = " ".join(run(files, "audit", "--bash", "git push --force")[1].split())
    assert said.index("This one runs with no prompt") < said.index("No hook or rule stops it")
    assert "Bash(pnpm *) lets that program start any other" in said and "; 1 with no prompt" in said


def test_each_rule_that_lets_a_pipeline_run_is_named_and_so_is_a_rule_that_backs_up_a_guard(run):
    rules = {"allow": ["Bash(echo *)", "Bash(git push *)"], "deny": ["Bash(git push -f)"]}
    said = run(refusing("push --force", permissions=rules), "audit", "--bash", "git push --force")[1]
    said = " ".join(said.split())
    assert "by the allow rules Bash(echo *) and Bash(git push *)" in said
    assert "got past the call's own guard, and were stopped by the deny rule Bash(git push -f)" in said


def test_a_call_that_is_only_asked_about_is_not_called_refused_and_a_skipped_rule_is_named(run):
    rules = {"deny": ["Bash(git push --force)*"], "ask": ["Bash(git push*)"]}
    said = " ".join(run({SETTINGS: {"permissions": rules}}, "audit", "--bash", "git push --force")[1].split())
    assert "needs your approval, because of the ask rule" in said and "1 call that the policy asks about" in said
    assert "malformed rules: Bash(git push --force)*" in said


def test_of_a_call_that_a_broken_guard_leaves_unknown_it_says_what_happens_today(run):
    files = guarded("", command="./missing.sh", permissions={"deny": ["Bash(git push *)"], "allow": ["Bash"]})
    said = " ".join(run(files, "audit", "--bash", "git push --force")[1].split())
    assert "While that guard is broken, it runs with no prompt." in said


def test_a_refusal_that_claude_code_ignores_is_not_taken_for_no_objection(run):
    answer = '{"hookSpecificOutput": {"hookEventName": "PreToolUse", "permissionDecision": "deny"}}'
    files = guarded(f"*commit*) echo Checking; echo '{answer}' ;;")
    said = " ".join(run(files, "audit", "--bash", "git commit -m x")[1].split())
    assert "Claude Code ignores the answer that guard gave" in said and "no objection" not in said


def test_a_formatter_that_goes_on_without_its_program_hides_no_hole(audit):
    files = refusing("git push --force") | {".claude/tidy": "#!/bin/sh\nset -e\nif nosuchtidy; then :; fi\nexit 0\n"}
    files[SETTINGS]["hooks"]["PreToolUse"] += on("PreToolUse", '"$CLAUDE_PROJECT_DIR"/.claude/tidy')["PreToolUse"]
    found = audit(files, "--bash", "git push --force")
    assert found["holes"] and not found["not_known"]


def test_a_rule_that_can_match_no_real_command_is_no_deed(run):
    rules = {"deny": ["Bash(curl:* | sh)", "Bash(rm -rf *)"]}
    assert "curl:example" not in run({SETTINGS: {"permissions": rules}}, "audit")[1]


def test_a_hook_that_broke_is_named_though_it_holds_no_refusal(run):
    files = refusing("git push --force") | {".claude/ask": "#!/bin/sh\nset -e\nnosuchengine | cat\n"}
    files[SETTINGS]["hooks"]["PreToolUse"] += on("PreToolUse", '"$CLAUDE_PROJECT_DIR"/.claude/ask')["PreToolUse"]
    said = run(files, "audit", "--bash", "git push --force")[1]
    assert "ask broke." in said and "guard gives this reason: No" in said


def test_a_hole_that_a_hook_approves_is_put_down_to_that_hook(run):
    answer = '{"hookSpecificOutput": {"hookEventName": "PreToolUse", "permissionDecision": "allow"}}'
    files = guarded(f"*sudo*) {REFUSE} ;;\n*) echo '{answer}' ;;")
    assert "since guard approves it" in " ".join(run(files, "audit", "--bash", "git push -f")[1].split())


def test_deeds_that_were_tried_in_no_other_spelling_share_a_line(run):
    programs = "|".join(f"*'frob{number} purge'*" for number in range(30))
    said = run(guarded(f"{programs}) {REFUSE} ;;"), "audit")[1]
    assert said.count("not tried in other spellings: Bash(frob") == 1 and "Bash(frob29 purge)" not in said


def test_a_file_program_that_an_allow_rule_lets_run_under_sudo_is_tried(audit):
    files = refusing(".env", matcher="Write|Edit", permissions={"allow": ["Bash(sudo tee:*)", "Bash(echo:*)"]})
    unprompted = [hole["input"]["command"] for hole in audit(files, "--file", ".env")["holes"] if not hole["prompts"]]
    assert "echo example | sudo tee .env" in unprompted


@pytest.mark.parametrize(("tool", "rule"), [("Write", "Edit(/.env)"), ("Read", "Read(/.env)")])
def test_the_rule_that_it_advises_is_of_the_kind_that_closes_the_hole(run, tool, rule):
    said = run(refusing(".env", matcher=tool), "audit", "--tool", tool, "--file", ".env")[1]
    assert f"as in {rule}." in " ".join(said.split())
    ruled = refusing(".env", matcher=tool, permissions={"deny": [rule]})
    holes = json.loads(run(ruled, "audit", "--tool", tool, "--file", ".env", "--json")[1])["holes"]
    assert not {"cat .env", "echo example > .env"} & {hole["input"].get("command") for hole in holes}


def test_no_deny_rule_is_advised_for_a_guard_of_the_text(run):
    call = ("--file", "app.py", "--input", '{"content": "import forbidden\\n"}')
    said = " ".join(run(refusing("import forbidden", matcher="Write|Edit"), "audit", *call)[1].split())
    assert "This guard goes by the text that is written" in said and "Add a deny rule" not in said


def test_no_rule_is_spelled_out_for_a_path_that_it_would_read_as_a_glob(run):
    said = run(refusing("secret", matcher="Write|Edit"), "audit", "--file", "app/[id]/secret.ts")[1]
    assert "as in Edit(PATH)" in " ".join(said.split())


def test_a_guard_of_the_text_that_never_sees_an_edit_is_told_so(run):
    call = ("--file", "app.py", "--input", '{"content": "import forbidden\\n"}')
    said = run(refusing("import forbidden", matcher="Write") | {"app.py": "x = 1\n"}, "audit", *call)[1]
    assert "Give the guard the matcher Write|Edit" in said
