"""Which settings the folder that Claude Code is started in gives it."""

import json
import subprocess

import pytest

from screens.cli import execute
from simulator.common.errors import InputError
from simulator.session.inspection import inspect_project
from simulator.session.options import Options
from simulator.trace.entries import CallEnded, Configured
from tests.support import on, played, write_files

pytestmark = pytest.mark.needs("git")
POLICY = {
    "permissions": {"allow": ["Bash"], "deny": ["Bash(touch forbidden)"]},
    "hooks": on("PreToolUse", 'case $(cat) in *"rm -rf"*) exit 2;; esac', matcher="Bash"),
}
SCENARIO = """
session: {mode: print%s}
steps:
  - user: go
  - tools: [{Bash: {command: rm -rf build}}]
  - tools: [{Bash: {command: touch forbidden}}]
  - tools: [{Bash: {command: touch fine}}]
"""


def git(folder, *args):
    subprocess.run(["git", "-c", "user.name=t", "-c", "user.email=t@example.com", *args], cwd=folder, check=True)


def repository(tmp_path, settings):
    top = write_files(tmp_path.resolve() / "top", {f".claude/{settings}": POLICY, "apps/api/index.js": "//"})
    git(top, "init", "-q")
    return top


def ran(trace):
    return [call.ran for call in trace.of(CallEnded)]


def problems(trace):
    return [problem.name for problem in trace.of(Configured)[0].problems]


def test_a_subfolder_misses_the_settings_of_the_top_and_says_so(tmp_path):
    top = repository(tmp_path, "settings.json")
    assert ran(played(SCENARIO % "", project=top)) == [False, False, True]
    bypassing = SCENARIO % ", permission_mode: bypassPermissions"
    for trace in (
        played(SCENARIO % ", permission_mode: bypassPermissions, start_in: apps/api", project=top),
        played(bypassing, project=top, start_in=top / "apps/api"),
        played(bypassing, project=top / "apps/api"),
    ):
        assert (ran(trace), problems(trace)) == ([True, True, True], ["launch-folder"])
        assert trace.of(Configured)[0].problems[0].location.file == str(top / ".claude/settings.json")


def test_the_local_settings_of_the_top_hold_in_a_subfolder(tmp_path):
    top = repository(tmp_path, "settings.local.json")
    trace = played(SCENARIO % "", project=top / "apps/api")
    assert (ran(trace), problems(trace)) == ([False, False, True], [])


def test_a_linked_worktree_takes_the_local_settings_of_the_main_checkout(tmp_path):
    top = repository(tmp_path, "settings.local.json")
    git(top, "commit", "-q", "--allow-empty", "-m", "start")
    git(top, "worktree", "add", "-q", "../other")
    assert ran(played(SCENARIO % "", project=top.parent / "other")) == [False, False, True]
    assert len(inspect_project(Options(project=top.parent / "other")).hooks()) == 1


def test_run_from_a_subfolder_it_names_the_start_and_what_would_not_load(tmp_path, monkeypatch, capsys):
    top = repository(tmp_path, "settings.json")

    def checked(folder, *options):
        monkeypatch.chdir(folder)
        execute(["check", "--json", *options])
        found = json.loads(capsys.readouterr().out)["findings"]
        return [finding["message"] for finding in found if finding["name"] == "launch-folder"]

    (said,) = checked(top / "apps/api")
    assert f"takes {top} as" in said
    assert "hooks and permission rules" in said
    assert "do not apply" in checked(top / "apps/api", "--start-in", ".")[0]
    assert checked(top, "--start-in", "apps/api") == checked(top / "apps/api", "--start-in", ".")
    assert checked(top) == checked(top / ".claude") == checked(top / "apps/api", "--project", str(top)) == []


@pytest.mark.parametrize("folder", ["missing", "..", "apps/api/index.js", "/"])
def test_the_launch_folder_must_be_one_of_the_project(tmp_path, folder):
    top = repository(tmp_path, "settings.json")
    with pytest.raises(InputError, match="not a folder of the project") as error:
        played(SCENARIO % f", start_in: '{folder}'", project=top)
    assert error.value.line == 2
    with pytest.raises(InputError, match="not a folder of the project"):
        inspect_project(Options(project=top, start_in=top / folder))


def test_an_interactive_session_without_trust_runs_no_hook(tmp_path):
    trace = played(
        (SCENARIO % "").replace("mode: print", "trusted: false"), project=repository(tmp_path, "settings.json")
    )
    assert not [entry for entry in trace.entries if entry.kind == "event"]


def test_a_reftable_has_its_branch_read_by_git(tmp_path):
    if subprocess.run(["git", "init", "-q", "-b", "topic", "--ref-format=reftable", tmp_path]).returncode:
        pytest.skip("reftable needs git 2.45")
    trace = played("steps: [{user: go}]", project=tmp_path.resolve())
    assert {entry.branch for entry in trace.entries if entry.kind == "status"} == {"topic"}
