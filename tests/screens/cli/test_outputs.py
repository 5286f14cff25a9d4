"""No output file replaces an input, and the refusal comes before anything runs."""

import os
from pathlib import Path

import pytest

from screens.cli import execute
from tests.support import ROOT, on, write_files

SCENARIO = ".claude/scenarios/a.json"


@pytest.fixture
def project(tmp_path, home, monkeypatch):
    files = {
        ".claude/settings.json": {"hooks": on("SessionStart", "sh tools/guard.sh rules.txt")},
        ".claude/settings.local.json": {},
        ".claude/hooks/library.py": "A = 1",
        ".claude/skills/a/SKILL.md": "Do it",
        SCENARIO: {"steps": [{"user": "Hi"}]},
        "tools/guard.sh": "cat patterns.json; echo It ran >&2; exit 2",
        **dict.fromkeys(("rules.txt", "patterns.json", "extra.json", ".mcp.json", "notes.txt"), "{}"),
    }
    write_files(home, {".claude/settings.json": {}})
    monkeypatch.chdir(write_files(tmp_path / "project", files))
    return tmp_path / "project"


def assert_refused(capfd, *words):
    file = Path(os.path.realpath(words[-1]))
    before = file.read_bytes()
    assert execute([*map(str, words)]) == 2
    said = capfd.readouterr()
    assert "name another file" in said.err and not said.out and file.read_bytes() == before


@pytest.mark.parametrize("command", [("run", "a", "--save"), ("test", "--junit")])
def test_no_input_of_a_run_is_replaced(project, home, capfd, command):
    inputs = [file for file in project.rglob("*") if file.is_file() and file.name != "notes.txt"]
    for file in (*inputs, home / ".claude/settings.json"):
        assert_refused(capfd, command[0], "--settings", "extra.json", *command[1:], file)


def test_by_any_spelling(project, capfd):
    Path("soft.json").symlink_to(SCENARIO)
    Path("folder").symlink_to(".claude")
    os.link(SCENARIO, "hard.json")
    for name in ("soft.json", "hard.json", "folder/scenarios/a.json", f"gone/../{SCENARIO}", project / SCENARIO):
        assert_refused(capfd, "run", "a", "--save", name)


def test_a_scenario_that_is_not_selected_is_kept(project, capfd):
    write_files(project, dict.fromkeys(("suite/one.yaml", "suite/two.yaml"), "steps: []"))
    assert_refused(capfd, "test", "suite", "-k", "one", "--junit", "suite/two.yaml")


def test_an_earlier_output_or_an_unrelated_file_is_replaced(project):
    for name in (".claude/trace.json", ".claude/trace.json", "notes.txt"):
        assert execute(["run", "a", "--save", name]) == 0 and '"entries"' in Path(name).read_text()
    for _ in range(2):
        assert execute(["test", "--junit", ".claude/report.xml"]) == 0


def test_export_and_import_keep_what_they_read(project, capfd):
    execute(["run", "a", "--save", "trace.md"])
    transcript = next((ROOT / "tests/fixtures/transcripts").rglob("*.jsonl")).read_text()
    write_files(project, {"s.jsonl": transcript, "s/subagents/agent-1.jsonl": "{}"})
    capfd.readouterr()
    assert_refused(capfd, "export", "trace.md", "-o", "gone/../trace.md")
    for name in ("gone/../s.jsonl", "s/subagents/agent-1.jsonl", ".claude/settings.json", "tools/guard.sh"):
        assert_refused(capfd, "import", "s.jsonl", "--force", "-o", name)
