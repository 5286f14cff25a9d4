import json
import os
from pathlib import Path

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from simulator.session.inspection import inspect_project
from simulator.session.options import Options
from simulator.trace.entries import Configured, Fired
from tests.support import on, played, write_files


def configured(project, **options):
    (entry,) = inspect_project(Options(project=project, **options)).entries
    return entry


@pytest.fixture
def project(tmp_path, home):
    managed = Path(os.environ["HOOKSIM_MANAGED_DIR"])
    write_files(home, {".claude/settings.json": {"hooks": on("Stop", "echo user")}})
    write_files(managed, {"managed-settings.json": {"hooks": on("Stop", "echo managed")}})
    write_files(managed, {"managed-settings.d/10-team.json": {"hooks": on("Stop", "echo drop-in")}})
    own = {".claude/settings.json": "echo project", ".claude/settings.local.json": "echo local"}
    return write_files(tmp_path, {name: {"hooks": on("Stop", command)} for name, command in own.items()})


def texts(entry):
    return [hook.text.removeprefix("echo ") for hook in entry.hooks]


def test_every_source_loads(project):
    extra = write_files(project, {"extra.json": {"hooks": on("Stop", "echo flag")}}) / "extra.json"
    assert texts(configured(project, settings=(extra,))) == ["user", "project", "local", "flag", "managed", "drop-in"]


def test_setting_sources_narrow_all_but_managed_settings(project):
    assert texts(configured(project, setting_sources=("local",))) == ["local", "managed", "drop-in"]
    assert texts(configured(project, shared_only=True)) == ["project"]


def test_claude_config_dir_takes_the_place_of_the_users_folder(project, monkeypatch):
    write_files(project, {"other/settings.json": {"hooks": on("Stop", "echo elsewhere")}})
    monkeypatch.setenv("CLAUDE_CONFIG_DIR", str(project / "other"))
    assert texts(configured(project))[0] == "elsewhere"


def test_the_project_is_found_from_a_subfolder(project, monkeypatch):
    (project / "src/deep").mkdir(parents=True)
    monkeypatch.chdir(project / "src/deep")
    (stop,) = (event for event in played("steps: [{user: go}]").of(Fired) if event.event == "Stop")
    assert sorted(run.stdout.strip() for run in stop.runs) == ["drop-in", "local", "managed", "project", "user"]


def test_a_scenario_with_no_project_loads_nothing_of_this_machines(project):
    assert played("project: none\nsteps: []").hooks() == {}


SETTINGS = """
{
  "note": "a { brace, a ] bracket and a \\" quote",
  "hooks": {
    "Stop": [
      {"hooks": []},
      {
        "matcher": "x",
        "hooks": [
          {"type": "command", "command": "one"},
          {
            "type": "command",
            "command": "sh \\"$CLAUDE_PROJECT_DIR\\"/two.sh",
            "timeout": "5"
          }
        ]
      }
    ]
  }
}
"""


def test_hooks_and_problems_know_their_lines_in_the_real_project(tmp_path):
    write_files(tmp_path, {".claude/settings.json": SETTINGS, "two.sh": "echo two"})
    (entry,) = played("steps: []", project=tmp_path).of(Configured)
    file = str(tmp_path / ".claude/settings.json")
    assert [(str(hook.location), hook.matcher_line) for hook in entry.hooks] == [(f"{file}:9", 7), (f"{file}:10", 7)]
    assert [(p.location.line, p.fix) for p in entry.problems] == [(13, '"timeout": 5')]
    assert entry.hooks[1].off.reason == "dropped"
    assert entry.hooks[1].scripts[0].location.file == str(tmp_path / "two.sh")


def test_a_hook_that_a_scenario_brings_is_placed_in_the_scenario():
    trace = played("""\
        project: none
        files:
          .claude/settings.json:
            hooks:
              Stop:
                - hooks:
                    - {type: command, command: ./a.sh}
          a.sh: |
            #!/bin/sh
        steps: []
    """)
    (hook,) = trace.hooks().values()
    assert (str(hook.location), str(hook.scripts[0].location)) == ("scenario.yaml:7", "scenario.yaml:9")


@pytest.mark.parametrize(
    ("text", "line", "cause"),
    [
        ('{\n// ours\n"hooks": HOOKS}', 2, "no comments"),
        ('{"hooks": HOOKS,\n}', 1, "no trailing commas"),
        ('{"hooks": HOOKS,\n"permissions": {"deny": "Bash"}}', 2, "`permissions.deny` must be a list"),
    ],
)
def test_a_dropped_file_still_shows_what_is_lost(tmp_path, text, line, cause):
    write_files(tmp_path, {".claude/settings.json": text.replace("HOOKS", json.dumps(on("Stop", "a", "b")))})
    entry = configured(tmp_path)
    (problem,) = entry.problems
    assert (problem.location.line, [hook.off.reason for hook in entry.hooks]) == (line, ["dropped"] * 2)
    assert cause in problem.cause
    assert "the whole file: all its hooks (2)" in problem.loss


def test_a_description_that_is_not_yaml_does_not_cost_a_skill_its_hooks(tmp_path):
    skill = (
        "---\r\ndescription: Use when: x\r\nhooks:\r\n  Stop:\r\n    - hooks: [{type: command, command: a}]\r\n---\r\n"
    )
    (tmp_path / ".claude/skills/s").mkdir(parents=True)
    (tmp_path / ".claude/skills/s/SKILL.md").write_bytes(skill.encode("utf-8-sig"))
    (hook,) = configured(tmp_path).hooks
    assert (hook.source_label, hook.location.line, hook.off) == ("Skill s", 5, None)


def test_a_plugin_that_is_not_installed_is_reported(tmp_path):
    write_files(tmp_path, {".claude/settings.json": {"enabledPlugins": {"tidy@shop": True}}})
    assert [(problem.name, problem.location.line) for problem in configured(tmp_path).problems] == [("not-loaded", 3)]


WORDS = st.sampled_from(
    [
        "hooks",
        "PreToolUse",
        "Stop",
        "matcher",
        "type",
        "command",
        "http",
        "prompt",
        "mcp_tool",
        "url",
        "args",
        "timeout",
        "if",
        "async",
        "env",
        "permissions",
        "allow",
        "headers",
        "enabledPlugins",
        "extraKnownMarketplaces",
        "source",
        "defaultMode",
        "a@b",
        "./x.sh",
        "allowedEnvVars",
    ]
)
LEAVES = st.none() | st.booleans() | st.integers() | st.text(max_size=4) | WORDS
TREES = st.recursive(LEAVES, lambda inner: st.lists(inner, max_size=3) | st.dictionaries(WORDS, inner, max_size=4))
HANDLERS = st.dictionaries(WORDS, TREES, max_size=3).map(lambda more: {"type": "command", "command": "x"} | more)
BLOCKS = st.lists(HANDLERS | TREES, max_size=2).map(lambda specs: {"hooks": {"Stop": [{"hooks": specs}]}})


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture])
@given((TREES | BLOCKS).map(lambda tree: json.dumps(tree, indent=1).encode()) | st.binary(max_size=30))
def test_any_settings_file_loads_and_nothing_is_lost_in_silence(tmp_path, data):
    (tmp_path / ".claude").mkdir(exist_ok=True)
    (tmp_path / ".claude/settings.json").write_bytes(data)
    entry = configured(tmp_path)
    assert len({hook.id for hook in entry.hooks}) == len(entry.hooks)
    assert entry.problems or not any(hook.off for hook in entry.hooks)
    assert all(1 <= item.location.line <= data.count(b"\n") + 1 for item in (*entry.hooks, *entry.problems))
