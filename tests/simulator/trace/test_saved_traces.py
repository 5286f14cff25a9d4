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
from tests.support.transcripts import SAMPLES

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
    traces = [load_trace(folder / f"{version.HOOKSIM}.json") for folder in (FOLDER, FOLDER / "records")]
    assert {type(entry) for trace in traces for entry in trace.entries} == set(get_args(Entry))


@pytest.mark.parametrize("file", sorted(FOLDER.glob("records/*.json")), ids=lambda file: file.stem)
def test_the_record_of_a_real_session_opens_and_exports(file):
    trace = load_trace(file)
    assert [call.verdict for call in trace.of(CallEnded)] == ["allowed", "denied", "allowed", "denied"]
    assert "The vault is closed" in as_page(trace) and "an unnamed hook" in as_markdown(trace)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory(dir="/tmp") as scratch:
        shutil.copy(FOLDER / "scenario.yaml", scratch)
        bare = {"PATH": os.defpath, "HOME": scratch, "HOOKSIM_MANAGED_DIR": scratch, "TMPDIR": "/tmp"}
        saved = FOLDER / f"{version.HOOKSIM}.json"
        hooksim("run", "scenario.yaml", "--save", saved, cwd=Path(scratch), env=bare, check=True)
        shutil.copy(SAMPLES["every-kind-of-hook"], Path(scratch) / "session.jsonl")
        saved = FOLDER / "records" / saved.name
        hooksim("run", "session.jsonl", "--save", saved, cwd=Path(scratch), env=bare, check=True)
