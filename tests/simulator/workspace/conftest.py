import os
import subprocess
import tempfile

import pytest

from simulator.workspace.git import REPOSITORY_VARIABLES
from simulator.workspace.workspace import Workspace
from tests.support import contents_of


@pytest.fixture(autouse=True)
def temp(tmp_path_factory, monkeypatch):
    """Where workspaces are made, so that a test can see what is left."""
    folder = tmp_path_factory.mktemp("temp").resolve()
    monkeypatch.setattr(tempfile, "tempdir", str(folder))
    return folder


@pytest.fixture
def project(tmp_path):
    folder = tmp_path.resolve() / "my prøject"
    folder.mkdir()
    return folder


@pytest.fixture
def sh(home):
    """Runs a script in a folder, or in a workspace as a hook would, and gives its output."""
    (home / ".gitconfig").write_text(
        "[user]\nname = Ada\nemail = ada@example.invalid\n"
        '[init]\ndefaultBranch = trunk\n[protocol "file"]\nallow = always'
    )

    def run(where, script):
        env = dict(os.environ)
        if isinstance(where, Workspace):
            env = {name: value for name, value in env.items() if name not in REPOSITORY_VARIABLES} | where.git_env
            where = where.root
        done = subprocess.run(["sh", "-ec", script], cwd=where, env=env, capture_output=True, text=True)
        assert done.returncode == 0, done.stderr
        return done.stdout.rstrip()

    return run


@pytest.fixture
def snapshot():
    return contents_of
