"""Every test gets a scratch home and no managed settings, so this machine's own never load."""

import compileall
import os
import shutil

import pytest
from hypothesis import settings

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=100, database=None)
settings.register_profile("fuzz", deadline=None, max_examples=20_000, database=None)
settings.load_profile("seeded")  # --hypothesis-profile=fuzz overrides it


def pytest_configure(config):
    # Where PYTHONDONTWRITEBYTECODE is set, each hooksim that a test starts would otherwise compile all of its code.
    for package in ("simulator", "screens"):
        compileall.compile_dir(config.rootpath / package, quiet=2)
    config.addinivalue_line("markers", "needs(*programs): skipped where a program is missing, but never in CI")
    config.addinivalue_line("markers", "systems(*names): the means of containment that a test is run under")


def pytest_runtest_setup(item):
    missing = [name for mark in item.iter_markers("needs") for name in mark.args if not shutil.which(name)]
    if missing:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"needs {', '.join(missing)}")


@pytest.fixture(autouse=True)
def home(tmp_path_factory, monkeypatch):
    """The scratch HOME."""
    folder = tmp_path_factory.mktemp("home").resolve()
    for name in list(os.environ):
        if name.startswith(("CLAUDE", "ANTHROPIC", "XDG_", "GIT_", "GITHUB_")) or name.lower().endswith("_proxy"):
            monkeypatch.delenv(name)
    monkeypatch.setenv("HOME", str(folder))
    monkeypatch.setenv("USERPROFILE", str(folder))  # Windows's
    monkeypatch.setenv("HOOKSIM_MANAGED_DIR", str(tmp_path_factory.mktemp("managed")))
    return folder
