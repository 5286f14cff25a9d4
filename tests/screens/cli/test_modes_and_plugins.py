"""A list of outcomes, `--permission-mode`, and commands given in a plugin's folder."""

import json

import pytest

from simulator.common.errors import InputError
from simulator.scenario.save import as_written
from tests.support import hooksim, on, played, scenario_from, write_files

TOUCH = """
project: none
session: {permission_mode: default}
steps: [{user: Go}, {tools: [{Bash: touch a, expect: %s}]}]
"""


def test_any_outcome_of_a_list_will_do():
    assert played(TOUCH % "[denied, asked]").failures() == []
    (failure,) = played(TOUCH % "{outcome: [denied, allowed]}").failures()
    assert failure.expected == "denied or allowed"
    assert as_written(scenario_from(TOUCH % "[denied, asked]"))["steps"][1]["tools"][0]["expect"] == ["denied", "asked"]


@pytest.mark.parametrize(("outcomes", "cause"), [("[]", "is empty"), ("[asked, deny]", "Did you mean denied?")])
def test_a_bad_list_is_refused(outcomes, cause):
    with pytest.raises(InputError, match=cause):
        scenario_from(TOUCH % outcomes)


def test_the_mode_on_the_command_line_outranks_the_scenarios(tmp_path):
    write_files(tmp_path, {"s.yaml": TOUCH % "allowed"})
    assert hooksim("run", "s.yaml", "--json", "--permission-mode", "acceptEdits", cwd=tmp_path).returncode == 0
    done = hooksim("test", "s.yaml", "--permission-mode", "dontAsk", cwd=tmp_path)
    assert done.returncode == 1 and "denied" in done.stdout and "--permission-mode dontAsk" in done.stdout


def test_a_plugin_loads_in_its_own_folder_but_not_into_another_project(tmp_path):
    hooks = {"hooks": on("PreToolUse", "true own", matcher="Bash")}
    write_files(tmp_path, {".claude-plugin/plugin.json": {"name": "own"}, "hooks/hooks.json": hooks})
    assert "starts true own" in hooksim("init", cwd=tmp_path).stdout
    assert "1 of 1 hook ran without error" in hooksim("test", cwd=tmp_path).stdout
    write_files(tmp_path, {"s.yaml": TOUCH % "asked"})
    assert "true own" not in str(json.loads(hooksim("run", "s.yaml", "--json", cwd=tmp_path).stdout))


def test_a_plugins_folder_with_hooks_of_its_own_loads_as_in_claude_code(tmp_path):
    files = {".claude-plugin/plugin.json": {"name": "own"}, "hooks/hooks.json": {"hooks": on("Stop", "true plugin")}}
    assert "so hooksim loads it" in hooksim("hooks", cwd=write_files(tmp_path, files)).stdout
    write_files(tmp_path, {".claude/settings.json": {"hooks": on("Stop", "true project")}})
    listed = hooksim("hooks", cwd=tmp_path).stdout
    assert "true plugin" not in listed and "To add it: --plugin-dir" in listed
    assert "true plugin" in hooksim("hooks", "--plugin-dir", ".", cwd=tmp_path).stdout
