"""The probe, with hooks that run real package managers and git, leaves the project and the home as they were."""

import json
import os
import subprocess
import sys
import venv
import zipfile
from importlib.util import find_spec
from pathlib import Path

import pytest

from tests.support import contents_of, on, write_files

PROJECT = """
[project]
name = "p"
version = "1"
requires-python = ">=3.11"
dependencies = ["dep==1"]
[project.optional-dependencies]
dev = ["extra==1"]
[tool.uv]
find-links = ["wheels"]
no-index = true
"""
HOOKS = {
    "uv": "uv sync -q && uv run python -c 'import dep' && ! .venv/bin/python -c 'import extra' 2>&-",
    "pip": "pipenv/bin/pip install -q --no-index --find-links wheels dep==2 && pipenv/bin/python -c 'import dep'",
    "npm": "npm uninstall --silent --no-audit one && npm install --silent --no-audit ./two-1.0.0.tgz && npx two",
    "git": "git add -A && git commit -qm hook --allow-empty && git config --global user.name Hook && git gc -q",
}


def write_wheel(folder, name, version):
    about = f"{name}-{version}.dist-info"
    files = {
        f"{name}/__init__.py": "",
        f"{about}/METADATA": f"Metadata-Version: 2.1\nName: {name}\nVersion: {version}\n",
        f"{about}/WHEEL": "Wheel-Version: 1.0\nGenerator: x\nRoot-Is-Purelib: true\nTag: py3-none-any\n",
    }
    files[f"{about}/RECORD"] = "".join(f"{path},,\n" for path in [*files, f"{about}/RECORD"])
    with zipfile.ZipFile(folder / f"{name}-{version}-py3-none-any.whl", "w") as wheel:
        for path, text in files.items():
            wheel.writestr(path, text)


def make_environment_with_pip(folder):
    """It borrows the tests' own pip, since installing one takes longer than all the rest."""
    venv.create(folder, symlinks=True)
    (packages,) = folder.glob("lib/*/site-packages")
    (packages / "pip").symlink_to(Path(find_spec("pip").origin).parent)
    script = f"#!/bin/sh\nexec '{folder}/bin/python' -m pip \"$@\"\n"
    write_files(folder, {"bin/pip": script})


@pytest.mark.needs("npm", "git")
@pytest.mark.systems("unprivileged", "landlock", "bare")
def test_nothing_changes(system, home, monkeypatch):
    project, tools = system.project, home / "bin"
    tools.mkdir()
    (tools / "uv").symlink_to(Path(sys.executable).with_name("uv"))
    monkeypatch.setenv("PATH", f"{tools}:{os.environ['PATH']}")
    monkeypatch.setenv("UV_PYTHON", os.path.realpath(sys.executable))
    monkeypatch.setenv("npm_config_offline", "true")
    write_files(home, {".gitconfig": "[user]\nname = A\nemail = a@example.invalid\n"})
    files = {"pyproject.toml": PROJECT, "package.json": {}, "wheels/.keep": "", ".gitignore": "pipenv\nnode_modules\n"}
    for name in ("one", "two"):
        files[f"{name}/package.json"] = {"name": name, "version": "1.0.0", "bin": "cli"}
        files[f"{name}/cli"] = "#!/bin/sh\n"
    write_files(project, files)
    for name, version in (("dep", 1), ("dep", 2), ("extra", 1)):
        write_wheel(project / "wheels", name, version)
    make_environment_with_pip(project / "pipenv")
    install = """
        uv sync -q --extra dev; pipenv/bin/pip install -q --no-index -f wheels dep==1
        npm pack --silent ./one ./two; npm install --silent --no-audit ./one-1.0.0.tgz; git init -q
    """
    subprocess.run(["sh", "-ec", install], cwd=project, check=True, capture_output=True)
    hooks = on("SessionStart", *(f"{command} && echo {name}" for name, command in HOOKS.items() if name != "git"))
    hooks["SessionStart"][0]["matcher"] = "clear"
    hooks |= on("SessionEnd", f"{HOOKS['git']} && echo git", timeout=60)
    write_files(project, {".claude/settings.json": {"hooks": hooks}, "s.json": {"steps": [{"user": "/clear"}]}})
    before = contents_of(home)

    entries = json.loads(system.hooksim("run", "s.json", "--json").stdout)["entries"]
    runs = [run for entry in entries for run in entry.get("runs", ())]
    assert {run["stdout"].strip() for run in runs} == set(HOOKS), [run["stderr"] for run in runs]
    assert "4 hooks checked" in system.hooksim("check", "--probe").stdout
    assert contents_of(home) == before
