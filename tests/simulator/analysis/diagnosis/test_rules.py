"""Permission rules: those that are wrong, and the many that only look so."""

import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from simulator.analysis.rule_examples import covers
from simulator.permissions.rules import Rule, command_matches
from tests.support import write_files
from tests.support.checking import SETTINGS, checked, probed


def found(project, **lists):
    findings = checked(project, {SETTINGS: {"permissions": lists}}, with_probe=False)
    return [f"{finding.name} {finding.severity}" for finding in findings]


@pytest.mark.parametrize(
    ("expected", "lists"),
    [
        *(
            ("invalid-rule error", {"allow": [rule]})
            for rule in ("Bash()", "mcp__*", "*", "WebSearch(a*)", "Read(a:*)")
        ),
        *(("invalid-rule error", {"deny": [rule]}) for rule in ("Read(**)x", "mcp__db(x)", "WebFetch(a.example)")),
        *(
            ("rule-never-matches warning", {"deny": [rule]})
            for rule in ("Bash:*", "Wrirte", "Stop Task", "Bash(git:* push)")
        ),
        *(("rule-never-matches warning", {"deny": [rule]}) for rule in ("Bash(echo *| cat*)", "Bash(curl *|sh)")),
        ("rule-never-matches hint", {"allow": ["Bash(cd web && npm test *)"]}),
        ("file-rule-never-applies warning", {"allow": ["Write(src/**)"]}),
        ("rule-means-otherwise hint", {"deny": ["Bash(git push --force)"]}),
        ("rule-is-overridden warning", {"allow": ["Bash(git push origin:*)"], "ask": ["Bash(git push *)"]}),
        ("rule-is-overridden warning", {"ask": ["Edit(keys/*.pem)"], "deny": ["Read(keys/**)"]}),
        ("rule-is-overridden warning", {"allow": ["mcp__db__query"], "deny": ["mcp__db"]}),
        ("rule-is-overridden warning", {"allow": ["WebFetch(domain:a.example)"], "deny": ["WebFetch"]}),
    ],
)
def test_a_wrong_rule_is_named(tmp_path, expected, lists):
    assert found(tmp_path, **lists) == [expected]


def test_sound_rules_are_clean(tmp_path):
    allow = ["Bash(npm run test:*)", "Bash(git *)", "Read(**)", "Edit(src/**)", "Write(src/a.py)", "mcp__db__*", "LS"]
    allow += ["Bash(command:*)", "WebFetch(domain:*.example.com)", "Skill(ship:*)", "Bash(ls | wc -l)", "Edit(/var/**)"]
    deny = ["Bash(git push *)", "Read(.env*)", "Bash(curl * | sh)", "Bash(rm -rf /*:*)", "Bash(rm -rf /)", "NextTool"]
    deny += ["Bash(run_in_background:true)", "mcp__db__drop", "mcp__db__query(sql:DROP*)", "Read(//etc/**)", "Web*x"]
    deny += ["Bash(sudo)", "Bash(sudo *)", "Bash(:(){ :|:& };:)", "Agent(model:opus)", "Edit(src/made/**)"]
    assert found(write_files(tmp_path, {"var/log": ""}), allow=allow, deny=deny) == []


PATTERNS = (
    st.lists(st.sampled_from(["a", "b", " ", "*"]), min_size=2, max_size=5).map("".join).map(lambda p: f"a{p}".strip())
)


@given(PATTERNS, PATTERNS, st.lists(st.sampled_from(["a", "b", " a", " b"]), max_size=4).map("".join))
def test_a_rule_that_is_said_to_cover_another_matches_whatever_that_does(strong, weak, filling):
    command = " ".join(weak.replace("*", filling).split())
    if covers(Rule("Bash", strong), "deny", Rule("Bash", weak), None) and command_matches(weak, command):
        assert command_matches(strong, command) or not filling


@given(st.lists(st.text("BashRedit(*):/|{,}$ \\!\0é", max_size=14), max_size=6))
def test_any_text_as_a_rule_is_taken_calmly(tmp_path_factory, texts):
    rules = [*texts, *(f"{tool}({text})" for text in texts for tool in ("Bash", "Read"))]
    project = tmp_path_factory.getbasetemp() / "any-rule"
    assert json.dumps(found(project, allow=rules, deny=rules[::2]))


def test_the_probe_tries_what_the_rules_name(tmp_path):
    lists = {"deny": ["Bash(terraform destroy:*)", "Read(keys/**)", "Write(a.lock)"], "allow": ["Bash(make *)"]}
    lists["ask"] = ["WebFetch(domain:*.example.org)", "mcp__db"]
    trials = probed(write_files(tmp_path, {SETTINGS: {"permissions": lists}})).outcomes
    table = {trial.tried: trial.result for trial in trials}
    assert table["Bash(terraform destroy)"] == table["Read(keys/example.txt)"] == "refused"
    assert table["Write(a.lock)"] == "let through" and "Bash(make)" not in table
    assert [trial.result for trial in trials].count("asked") == 2


def test_a_read_rule_does_not_make_up_for_a_dead_write_rule(tmp_path):
    assert found(tmp_path, deny=["Read(.env)", "Write(.env)"]) == ["file-rule-never-applies warning"]
    assert found(tmp_path, deny=["Read(.env)", "Write(.env)", "Edit(.env)"]) == []


@pytest.mark.parametrize("rule", ["Bash(*|bash:*)", "Bash(*|bash*)"])
def test_a_dead_rule_against_a_pipe_into_a_shell_is_given_one_that_works(tmp_path, rule):
    (finding,) = checked(tmp_path, {SETTINGS: {"permissions": {"deny": [rule]}}}, with_probe=False)
    assert "command by command" in finding.message and finding.fix.endswith('"Bash(bash)"')
    trials = probed(write_files(tmp_path, {SETTINGS: {"permissions": {"deny": ["Bash(sh)"]}}})).outcomes
    assert any(trial.result == "refused" and trial.tried.endswith("| sh)") for trial in trials)


@pytest.mark.parametrize(
    ("settings", "meant"),
    [
        ({"permissions": {"deniedTools": ["Bash"]}}, "deny"),
        ({"allowedTools": ["Bash"]}, "allow"),
        ({"deny": ["Bash"]}, "deny"),
    ],
)
def test_rules_under_another_key_are_found(tmp_path, settings, meant):
    (finding,) = checked(tmp_path, {SETTINGS: settings}, with_probe=False)
    assert finding.name == "ignored-key" and f'"permissions": {{"{meant}"' in finding.fix


def test_a_last_star_that_needs_a_word_is_found_unless_another_rule_makes_up_for_it(tmp_path):
    assert found(tmp_path, deny=["Bash(git push * --force *)"]) == ["rule-means-otherwise hint"]
    assert found(tmp_path, deny=["Bash(git push * --force *)", "Bash(git push * --force)", "Bash(cp * *)"]) == []


@pytest.mark.parametrize("settings", [{"permissions": {"blocked": True}}, {"ask": False}, {"deny": 3}])
def test_a_key_that_holds_no_list_is_not_taken_for_rules(tmp_path, settings):
    assert checked(tmp_path, {SETTINGS: settings}, with_probe=False) == []


@pytest.mark.parametrize(
    ("rule", "meant"),
    [("Edit(//.env*)", "Edit(/.env*)"), ("Read(//yarn.lock)", "Read(/yarn.lock)"), ("Read(//etc/**)", None),
     ("Read(//**/.env)", None), ("Read(//data/keys)", None)],
)  # fmt: skip
def test_two_slashes_before_a_file_of_the_project(tmp_path, rule, meant):
    files = {SETTINGS: {"permissions": {"deny": [rule]}}, "yarn.lock": "", "etc/app.conf": ""}
    fixes = [finding.fix.splitlines()[-1] for finding in checked(tmp_path, files, with_probe=False)]
    assert fixes == ([json.dumps(meant)] if meant else [])
