"""What an install holds."""

import os
import subprocess
import sys
import zipfile

import pytest
from hatchling.builders.wheel import WheelBuilder

from screens.library import bundled
from simulator.init.adoption import policy_files
from tests.support import ROOT, write_files


@pytest.fixture(scope="module")
def installed(tmp_path_factory):
    folder = tmp_path_factory.mktemp("wheel")
    (wheel,) = WheelBuilder(str(ROOT)).build(directory=str(folder), versions=["standard"])
    zipfile.ZipFile(wheel).extractall(folder / "site")
    return folder / "site"


def test_it_has_one_name_every_file_of_the_gallery_and_the_licence(installed):
    (about,) = installed.glob("*.dist-info")
    assert {path.name for path in installed.iterdir()} == {"hooksim", about.name}
    wanted = [f"{name}/project/{path}" for name, file in bundled().items() for path in policy_files(file)]
    wanted += [f"{name}/scenario.yaml" for name in bundled()]
    assert [path for path in wanted if not (installed / "hooksim/scenarios" / path).is_file()] == []
    assert "License-Expression: MIT" in (about / "METADATA").read_text()
    assert (about / "licenses/LICENSE").is_file()


def test_it_works_in_a_project_that_has_packages_of_the_same_names(installed, tmp_path):
    write_files(
        tmp_path, {f"{name}/__init__.py": "raise SystemExit(9)" for name in ("simulator", "screens", "scenarios")}
    )
    env = os.environ | {"PYTHONPATH": f".{os.pathsep}{installed}"}
    everything = (
        "import hooksim, importlib, pkgutil\n"
        "for found in pkgutil.walk_packages(hooksim.__path__, 'hooksim.'): importlib.import_module(found.name)"
    )
    for arguments in (["-c", everything], ["-m", "hooksim", "test", "tour"]):
        done = subprocess.run([sys.executable, *arguments], cwd=tmp_path, env=env, capture_output=True, text=True)
        assert done.returncode == 0, done.stdout + done.stderr
