import json

from tests.support import hooksim, on, write_files


def test_it_lists_every_hook_that_a_scenario_brings_and_runs_none(tmp_path):
    def block(name):
        return {"hooks": on("SessionStart", f"touch {tmp_path}/ran # {'long ' * 80}{name}-hook")}

    write = {"file_path": "${PROJECT}/.claude/settings.local.json", "content": json.dumps(block("written"))}
    edit = {"file_path": write["file_path"], "old_string": "written", "new_string": "edited"}
    scenario = {
        "files": {"~/.claude/settings.json": block("user"), "p/hooks/hooks.json": block("plugin")},
        "managed": block("managed"),
        "session": {"plugins": ["p"]},
        "steps": [
            {"write": {".claude/settings.json": block("later")}},
            {"user": "Go"},
            {"tools": [{"Write": write}, {"Edit": edit}, {"Bash": "x", "writes": {"p/hooks/hooks.json": block("by")}}]},
        ],
    }
    project = write_files(tmp_path / "a", {".claude/settings.json": block("own"), ".claude/scenarios/s.json": scenario})
    for options in ((), ("--json",)):
        done = hooksim("hooks", "s", *options, cwd=project)
        for name in ("own", "user", "plugin", "managed", "later", "written", "edited", "by"):
            assert f"{name}-hook" in done.stdout, done
    assert "brought by the scenario" in hooksim("hooks", "s", cwd=project).stdout
    assert "Scenarios may bring other hooks: .claude/scenarios/s.json" in hooksim("hooks", cwd=project).stdout
    assert not (tmp_path / "ran").exists() and "own-hook" in (project / ".claude/settings.json").read_text()


def test_a_bundled_scenario_by_its_name_and_one_that_is_not_there(tmp_path):
    assert "no_recursive_delete.py" in hooksim("hooks", "broken", cwd=tmp_path).stdout
    assert hooksim("hooks", "nothing", cwd=tmp_path).returncode == 2


def test_a_hook_that_loads_but_cannot_start_is_marked(tmp_path):
    files = {".claude/settings.json": {"hooks": on("Stop", "./plain.sh", "./gone.sh", "date")}, "plain.sh": "true"}
    listed = hooksim("hooks", cwd=write_files(tmp_path, files)).stdout
    assert "plain.sh is not executable" in listed and "There is no file gone.sh" in listed
    assert "3 hooks on 1 event; 2 with a fault" in listed
