"""The parts of macOS's containment that can be tried on any system. The profile itself is only read."""

import os
import subprocess
from pathlib import Path

import pytest

from simulator.kernel import macos
from simulator.sandbox import blame, seatbelt
from simulator.sandbox.policy import policy_for
from simulator.trace.containment import HeldBack
from simulator.workspace.workspace import Workspace


@pytest.fixture
def workspace(tmp_path):
    (tmp_path / "project").mkdir()
    with Workspace.create(tmp_path / "project") as made:
        yield made


def rules_of(level, workspace):
    _, _, profile, *parameters = seatbelt.sandbox_exec_command(policy_for(level, workspace, [], []), 8123)
    assert "localhost:8123" in profile
    assert profile.count("(") == profile.count(")")
    paths = dict(word.split("=", 1) for word in parameters[1::2])
    lines = [line for line in profile.splitlines() if "PATH_" in line]
    return [(line[1:].split(" (")[0], Path(paths[line.split('"')[1]])) for line in lines]


def test_the_project_is_protected_even_in_a_temporary_folder(workspace, home):
    rules = rules_of("contained", workspace)
    assert rules[-1] == ("allow file-write*", workspace.base)
    assert {("deny file-write*", workspace.source), ("deny file-write*", home)} <= set(rules)
    assert ("deny file-write-unlink", workspace.source.parent) in rules


@pytest.mark.parametrize(("level", "is_allowed"), [("contained", True), ("isolated", False)])
def test_apples_temporary_folder_is_named_by_its_real_path(workspace, tmp_path, monkeypatch, level, is_allowed):
    (tmp_path / "private/T").mkdir(parents=True)
    (tmp_path / "var").symlink_to("private")
    monkeypatch.setattr(macos, "user_folders", lambda: [tmp_path / "var/T"])
    assert (("allow file-write*", tmp_path.resolve() / "private/T") in rules_of(level, workspace)) == is_allowed


@pytest.mark.parametrize(
    ("words", "start", "is_folder"),
    [([], "t/tmp.", False), (["-d"], "t/tmp.", True), (["-dt", "a b"], "t/a b.", True), (["own.XXXX"], "own.", False)],
)
def test_the_stand_in_for_mktemp_heeds_tmpdir(tmp_path, words, start, is_folder):
    seatbelt.write_mktemp(tmp_path / "bin")
    (tmp_path / "t").mkdir()
    env = os.environ | {"TMPDIR": f"{tmp_path}/t/"}
    made = tmp_path / subprocess.check_output(["bin/mktemp", *words], cwd=tmp_path, env=env, text=True).strip()
    assert (str(made).startswith(f"{tmp_path}/{start}"), made.exists(), made.is_dir()) == (True, True, is_folder)


@pytest.mark.parametrize(
    "said",
    [
        "Error: connect EPERM 127.0.0.1:3000",
        "nc: connectx to localhost port 6379 (tcp) failed: Operation not permitted",
        "socket.gaierror: [Errno 8] nodename nor servname provided, or not known",
    ],
)
def test_a_refused_connection_is_put_down_to_containment(workspace, said):
    signs = blame.signs_in(said, 1, policy_for("contained", workspace, [], []), "sandbox-exec", {})
    assert signs[0] == HeldBack("connection")
