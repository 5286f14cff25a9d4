"""These tests run the real Claude Code, always inside the sealed sandbox. `make verify` runs them."""

import fcntl
import os

import pytest

from simulator.common import version
from simulator.verify.record import install_release
from simulator.verify.recording import CASE_PATH
from tests.support import hooksim, write_files


@pytest.fixture(scope="session")
def claude():
    """It is installed before any test has a scratch home, so npm has its own settings and cache."""
    with open(__file__) as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)  # against the other workers
        return install_release(version.CLAUDE_CODE)


@pytest.fixture
def verify(claude, tmp_path):
    """Runs `hooksim verify` in an empty project. `claude` is found on PATH, as npm installs it."""

    def run(*args, files=None):
        write_files(tmp_path, {".claude/.keep": "", **(files or {})})
        path = f"{tmp_path}/bin:{claude.parent}:{CASE_PATH}"
        return hooksim("verify", *args, cwd=tmp_path, env=os.environ | {"PATH": path})

    return run
