"""Every case, played through the engine and compared with its recording of the real Claude Code."""

import os
import re
import shutil
from pathlib import Path
from unittest import mock

import pytest

from simulator.scenario.load import load_scenario
from simulator.session.options import Options
from simulator.session.player import play
from simulator.verify.observation import normalized
from simulator.verify.recording import CASE_PATH, compare_with_recording
from simulator.verify.simulated import observe
from simulator.verify.tap import Tap
from simulator.workspace import Workspace
from tests.support import ROOT

FOLDER = Path(__file__).with_name("cases")
CASES = {f"{file.parent.name}/{file.stem}": file for file in sorted(FOLDER.glob("*/*.yaml"))}
# Cases in which the engine is known to differ. docs/fidelity.md lists them, with the cause of each.
KNOWN_DIFFERENCES = {
    "agents/handback-ends-the-subagent-and-joins-the-turn",
    "days/auto-mode-operations-with-classifier",
    "interactive/enter-plan-mode-switches-opusplan",
    "interactive/unknown-command-and-bash-mode",
}


async def differences_in(case):
    scenario = load_scenario(case)
    with Workspace.create(None) as workspace:
        tap = Tap(workspace)
        options = Options(settings=(tap.install(tap.folder / "settings.json"),))
        path = f"{CASE_PATH}:{Path(shutil.which('jq')).parent}"
        env = {"PATH": path, "LANG": "C.UTF-8", "SHELL": "/bin/bash", "MARKS": str(tap.marks)}
        with mock.patch.dict(os.environ, env | {"HOME": str(workspace.home)}, clear=True):
            trace = await play(scenario, options, workspace)
        return compare_with_recording(case, normalized(observe(scenario, trace, tap), workspace))


@pytest.mark.needs("jq", "git")
@pytest.mark.parametrize("name", CASES)
async def test_the_engine_does_what_claude_code_did(name):
    differences = await differences_in(CASES[name])
    if name in KNOWN_DIFFERENCES:
        assert differences, "This case agrees now. Take it out of KNOWN_DIFFERENCES and docs/fidelity.md."
        pytest.xfail(str(differences[0]))
    if differences:
        pytest.fail("\n".join(map(str, differences)), pytrace=False)


def test_every_recording_has_its_case():
    assert {file.with_suffix(".yaml") for file in FOLDER.rglob("*.json")} == set(CASES.values())


def test_the_docs_give_the_score_and_name_the_known_differences():
    page = (ROOT / "docs/fidelity.md").read_text()
    section = page.partition("## Score")[2].partition("\n## ")[0]
    assert set(re.findall(r"^\| `([\w-]+/[\w-]+)` \|", section, re.MULTILINE)) == KNOWN_DIFFERENCES <= CASES.keys()
    assert f"{len(CASES) - len(KNOWN_DIFFERENCES)} of {len(CASES)} " in section
