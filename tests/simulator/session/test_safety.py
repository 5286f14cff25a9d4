"""A simulation leaves the project, the home and all else as they were."""

import json
import subprocess

import pytest

from simulator.common.errors import InputError
from simulator.trace.entries import CallEnded, Note
from tests.support import on, played, write_files
from tests.support.sessions import around, fired

BYPASS = {"permission_mode": "bypassPermissions"}


def contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def calling(*calls):
    return json.dumps({"session": BYPASS, "steps": [{"user": "go"}, {"tools": list(calls)}]})


@pytest.fixture
def project(tmp_path):
    folder = write_files(tmp_path / "my projéct", {".claude/settings.json": {"hooks": on("PostToolUse", ":")}})
    (tmp_path / "outside").mkdir()
    (folder / "link").symlink_to(tmp_path / "outside")
    return folder


def test_a_scripted_command_never_runs(project, tmp_path):
    played(calling({"Bash": f"touch {tmp_path}/ran"}), project=project)
    played(
        around(
            ":", files={".claude/commands/c.md": f"!`echo > {tmp_path}/ran`"}, steps=[{"user": "/c"}], session=BYPASS
        )
    )
    assert not (tmp_path / "ran").exists()


def test_a_write_that_leads_outside_fires_its_hooks_but_is_not_applied(project, tmp_path, home):
    names = [f"{tmp_path}/outside/a", "link/b", "~/c", f"{project}/d"]
    trace = played(calling(*({"Write": {"file_path": name, "content": "x"}} for name in names)), project=project)
    assert len(fired(trace, "PostToolUse")) == 4
    assert [note.text.split(":")[0] for note in trace.of(Note)] == ["Not applied"] * 4
    assert (contents(tmp_path / "outside"), contents(home), (project / "d").exists()) == ({}, {}, False)


def test_a_file_outside_is_not_read(project, tmp_path):
    (tmp_path / "outside/key").write_text("private")
    trace = played(calling({"Read": f"{tmp_path}/outside/key"}, {"Read": "link/key"}), project=project)
    assert [(call.assumed, "private" in call.text) for call in trace.of(CallEnded)] == [(True, False)] * 2


@pytest.mark.parametrize("name", ["../x", "/tmp/x", "link/x", "~/../x", ".git/config", "."])
@pytest.mark.parametrize("text", ["files:\n  NAME: x\nsteps: []", "steps:\n  - write: {NAME: x}"])
def test_a_scenarios_own_file_may_not_lead_outside(project, name, text):
    with pytest.raises(InputError, match=r"scenario\.yaml:2: .*not written"):
        played(text.replace("NAME", name), project=project)


@pytest.mark.needs("git")
def test_hooks_that_format_and_commit_leave_the_real_project_alone(project, home):
    commands = (
        f"echo by-path >> '{project}/a.txt'",
        "echo x >> a.txt && git commit -qam by-hook && git log --format=%s",
    )
    allow = {"type": "addRules", "rules": [{"toolName": "Write"}], "behavior": "allow", "destination": "userSettings"}
    decision = {"hookEventName": "PermissionRequest", "decision": {"behavior": "allow", "updatedPermissions": [allow]}}
    remember = on("PermissionRequest", f"echo '{json.dumps({'hookSpecificOutput': decision})}'")
    write_files(project, {"a.txt": "a\n", ".claude/settings.json": {"hooks": on("Stop", *commands) | remember}})
    setup = "git init -q; git config user.name t; git config user.email t@example.com; git add .; git commit -qm one"
    subprocess.run(setup, shell=True, cwd=project, check=True)
    before = contents(project)
    write = {"Write": {"file_path": "b.txt", "content": "x"}}
    steps = [{"user": "go"}, {"tools": [write, write]}]
    trace = played(json.dumps({"session": {"permission_mode": "default"}, "steps": steps}), project=project)
    assert "by-hook\none\n" in [run.stdout for run in fired(trace, "Stop")[0].runs]
    assert [call.verdict for call in trace.of(CallEnded)] == ["asked", "allowed"]
    assert (contents(project), contents(home)) == (before, {})


@pytest.mark.needs("git")
def test_a_worktree_that_a_hook_puts_outside_is_never_deleted(tmp_path):
    (tmp_path / "precious").write_text("x")
    calls = [{"EnterWorktree": {"name": "t"}}, {"ExitWorktree": {"action": "remove", "discard_changes": True}}]
    steps = [{"user": "go"}, {"tools": calls}]
    trace = played(around(f"echo {tmp_path}", event="WorktreeCreate", steps=steps, session={"git": True}))
    assert (trace.of(CallEnded)[1].response["removed"], (tmp_path / "precious").exists()) == (False, True)


def test_a_path_that_no_file_can_have_is_not_written(project):
    trace = played(calling({"Write": {"file_path": "a\0b", "content": "x"}}), project=project)
    assert [note.text.split(":")[0] for note in trace.of(Note)] == ["Not applied"]
