"""`check --fix` and `--diff` change what is meant, and no other byte."""

import json
import os

import pytest

from screens.cli import execute
from simulator.check.checkup import Checkup
from simulator.check.mending import plan
from simulator.common.errors import InputError
from simulator.session.options import Options
from tests.support import contents_of, on, write_files
from tests.support.checking import GUARD, SETTINGS, policy

AWKWARD = (
    '\ufeff{\r\n\t"env" : {"NAME": "Zo\\u00eb 💡"},\r\n'
    '\t"permissions": {"allow": ["Write(a)"], "deny": ["Write(a)"]},\r\n'
    '\t"hooks": {"PreToolUse": [{"hooks": [\r\n\t\t{\r\n\t\t"timeout":30000,   "type": "command",\r\n'
    '\t\t"command": "sh .claude\\/g.sh"}], "matcher"  :"bash"}]}}'
)


@pytest.fixture
def check(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    return lambda *args: (execute(["check", *args]), capsys.readouterr().out)


def test_the_layout_the_bom_and_the_line_ends_stay(tmp_path, check):
    write_files(tmp_path, {".claude/g.sh": GUARD})
    (tmp_path / SETTINGS).write_bytes(AWKWARD.encode())
    before = contents_of(tmp_path)
    assert "--fix` mends 4 of these" in check()[1]
    code, diff = check("--diff")
    assert code == 1 and '"timeout":30,' in diff and "\r" not in diff
    assert contents_of(tmp_path) == before
    code, said = check("--fix")
    assert (
        code == 0 and said.count("fixed ") == 4 and "checked: 1 warning." in said
    )  # to mend the allow rule would widen it
    mended = AWKWARD.replace("30000", "30").replace('"bash"', '"Bash"').replace('"deny": ["Write', '"deny": ["Edit')
    anchored = mended.replace(".claude\\/g.sh", '\\"$CLAUDE_PROJECT_DIR\\"/.claude/g.sh')
    assert (tmp_path / SETTINGS).read_bytes() == anchored.encode()


def test_a_script_keeps_its_mode_and_bytes_that_are_not_utf_8(tmp_path, check):
    script = write_files(tmp_path, policy("Stop", "true")) / ".claude/hook"
    script.write_bytes(b'#!/bin/sh\r\n# caf\xe9\r\ninput=$(cat)\r\n  echo "$input" | jq . # show\r\n')
    script.chmod(0o640)
    assert check("--fix")[0] == 0  # in one go, though the missing execute bit hides the line ends at first
    assert script.read_bytes() == b"#!/bin/sh\n# caf\xe9\ninput=$(cat)\n  printf '%s' \"$input\" | jq . # show\n"
    assert script.stat().st_mode & 0o777 == 0o750


def test_what_is_a_guess_or_lies_outside_the_project_is_left_alone(tmp_path, home, check):
    dead = {"hooks": on("PreToolUse", "true", matcher="bash")}
    write_files(home, {SETTINGS: dead, "linked.json": dead})
    write_files(tmp_path, policy("PreToolUse", GUARD.replace("exit 2", "exit 1"), "Wirte", timeout=1000))
    os.symlink(home / "linked.json", tmp_path / ".claude/settings.local.json")
    before = contents_of(tmp_path), contents_of(home)
    assert "nothing that --fix can safely mend" in check("--diff")[1]
    assert check("--fix")[0] == 1
    assert (contents_of(tmp_path), contents_of(home)) == before


def test_a_file_that_changed_meanwhile_is_not_overwritten(tmp_path):
    write_files(tmp_path, policy("PreToolUse", GUARD, "bash"))
    (mending,) = plan(Checkup(Options(project=tmp_path)).findings(), [tmp_path])
    (tmp_path / SETTINGS).write_text("{}")
    with pytest.raises(InputError, match="has changed"):
        mending.write()


def test_a_diff_masks_secrets_and_the_fix_keeps_them(tmp_path, check):
    token = "ghp_" + "a" * 30
    write_files(tmp_path, policy("Stop", "true", command=f".claude/hook {token}"))
    diff = check("--diff")[1]
    assert "CLAUDE_PROJECT_DIR" in diff and token not in diff
    assert json.loads(check("--fix", "--json")[1])["findings"] == []
    assert token in (tmp_path / SETTINGS).read_text()


def test_a_repeated_finding_is_said_once_with_its_places(tmp_path, check):
    scripts = {f"{name}.sh": ":" for name in "abc"}
    write_files(tmp_path, scripts | {SETTINGS: {"hooks": on("Stop", *(f"sh {name}" for name in scripts))}})
    said = check()[1]
    assert said.count("warning relative-path") == 1 and "Also at .claude/settings.json:12, 16." in said
    assert len(json.loads(check("--json")[1])["findings"]) == 3


def test_sarif_has_a_rule_and_a_place_for_each_finding(tmp_path, home, check):
    write_files(home, {SETTINGS: {"hooks": on("Stop", "true", timeout=5000)}})
    write_files(tmp_path / "my app", policy("PreToolUse", GUARD, "bash"))
    code, printed = check("--format", "sarif", "--project", "my app")
    (run,) = json.loads(printed)["runs"]
    rules = [run["tool"]["driver"]["rules"][result["ruleIndex"]]["id"] for result in run["results"]]
    assert code == 1 and rules == ["matcher-never-matches", "timeout-in-milliseconds"]
    inside, outside = (result["locations"][0]["physicalLocation"] for result in run["results"])
    assert (inside["artifactLocation"]["uri"], inside["region"]) == (f"my%20app/{SETTINGS}", {"startLine": 11})
    assert outside["artifactLocation"] == {"uri": (home / SETTINGS).as_uri()}


def test_a_group_names_each_rule_and_counts_those_that_share_a_line(tmp_path, check):
    write_files(tmp_path, {SETTINGS: '{"permissions": {"deny": ["Bash(a)*", "Bash(b)*",\n"Bash(c)*", "Bash(d)*"]}}'})
    said = " ".join(check()[1].split())
    assert "They are `Bash(a)*`, `Bash(b)*`, `Bash(c)*` and `Bash(d)*`." in said
    assert "That line has 2 of them. Also at .claude/settings.json:2 (2 of them)." in said
