"""Traces that releases have saved, which every later one must open.

To save this release's, or to refresh it before the release: python -m tests.simulator.trace.test_saved_traces
"""

import os
import re
import shutil
import tempfile
from pathlib import Path
from typing import get_args

import pytest

from screens.exports.markdown import as_markdown
from screens.exports.page import as_page
from simulator.common import version
from simulator.trace.entries import CallEnded, Entry
from simulator.trace.file import is_trace, load_trace
from tests.support import ROOT, hooksim

FOLDER = ROOT / "tests/fixtures/traces"
SAVED = sorted(FOLDER.glob("*.json"))


@pytest.mark.parametrize("file", SAVED, ids=lambda file: file.stem)
def test_it_opens_and_exports(file):
    trace = load_trace(file)
    assert is_trace(file)
    assert trace.hooksim == file.stem
    assert [call.verdict for call in trace.of(CallEnded)] == ["asked", "denied", "allowed"]
    assert "Force pushes are refused" in as_page(trace)
    assert "Force pushes are refused" in as_markdown(trace)


@pytest.mark.parametrize("file", SAVED, ids=lambda file: file.stem)
def test_it_holds_no_path_of_the_machine_that_saved_it(file):
    assert set(re.findall(r'(?<=[" =:])/(\w+)/', file.read_text())) <= {"tmp", "bin"}


def test_this_release_has_saved_one_with_every_kind_of_entry():
    trace = load_trace(FOLDER / f"{version.HOOKSIM}.json")
    assert {type(entry) for entry in trace.entries} == set(get_args(Entry))


if __name__ == "__main__":
    with tempfile.TemporaryDirectory(dir="/tmp") as scratch:
        shutil.copy(FOLDER / "scenario.yaml", scratch)
        bare = {"PATH": os.defpath, "HOME": scratch, "HOOKSIM_MANAGED_DIR": scratch, "TMPDIR": "/tmp"}
        saved = FOLDER / f"{version.HOOKSIM}.json"
        hooksim("run", "scenario.yaml", "--save", saved, cwd=Path(scratch), env=bare, check=True)
