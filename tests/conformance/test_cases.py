"""Every case, played through the engine and compared with its recording of the real Claude Code."""

import io
import os
import re
import shutil
import tokenize
from collections import Counter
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
from simulator.workspace.workspace import Workspace
from tests.support import ROOT

FOLDER = Path(__file__).with_name("cases")
CASES = {f"{file.parent.name}/{file.stem}": file for file in sorted(FOLDER.glob("*/*.yaml"))}
# Cases in which the engine is known to differ: where, and how many times. docs/fidelity.md gives the cause of each.
KNOWN_DIFFERENCES = {
    "agents/handback-ends-the-subagent-and-joins-the-turn": {
        "tool_response.handbackReport.toolUseId": 1,
        "tool_response.reportPointer": 1,
        "tool_response.content.text": 1,
        "tool_response.totalToolUseCount": 1,
        "prompt": 1,
    },
    "days/auto-mode-operations-with-classifier": {"tool_response.noReportNote": 1, "tool_response.content.text": 1},
    "interactive/enter-plan-mode-switches-opusplan": {"tool_response.message": 1},
    "interactive/unknown-command-and-bash-mode": {
        'What Claude is told before reply 1: says "MK_FILE"': 1,
        'The person\'s screen: shows "MK_FILE"': 1,
    },
    "session/crons-outlive-clear-and-come-back-on-resume": {
        "tool_response.durable": 5,
        "tool_response.nextFireAt": 5,
        "tool_response.maxAgeMs": 5,
        "session_crons.next_fire_at": 18,
    },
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
    places = Counter(re.sub(r"\[\d+\]", "", one.field) or f"{one.subject}: {one.real}" for one in differences)
    if places != KNOWN_DIFFERENCES.get(name, {}):
        agrees = "This case agrees now. Take it out of KNOWN_DIFFERENCES and docs/fidelity.md."
        pytest.fail("\n".join(map(str, differences)) or agrees, pytrace=False)
    if differences:
        pytest.xfail(str(differences[0]))


def remarks_in(file):
    """Its comments and docstrings."""
    tokens = tokenize.generate_tokens(io.StringIO(file.read_text()).readline)
    for token in tokens:
        if token.type == tokenize.COMMENT or (token.type == tokenize.STRING and token.line.lstrip().startswith('"""')):
            yield token.string


def test_each_case_that_the_source_names_exists():
    """Three or more words with hyphens between them are a case's name, unless they are in backticks."""
    files = [*ROOT.glob("simulator/**/*.py"), *ROOT.glob("screens/**/*.py")]
    remarks = "\n".join(remark for file in files for remark in remarks_in(file))
    named = set(re.findall(r"(?<![\w/.`\[-])[a-z][a-z0-9]*(?:-[a-z0-9]+){2,}(?![\w/`-])", remarks))
    assert len(named) > 100
    assert named - {file.stem for file in CASES.values()} == set()


def test_every_recording_has_its_case():
    assert {file.with_suffix(".yaml") for file in FOLDER.rglob("*.json")} == set(CASES.values())


def test_the_docs_give_the_score_and_name_the_known_differences():
    page = (ROOT / "docs/fidelity.md").read_text()
    section = page.partition("## Score")[2].partition("\n## ")[0]
    assert (
        set(re.findall(r"^\| `([\w-]+/[\w-]+)` \|", section, re.MULTILINE)) == KNOWN_DIFFERENCES.keys() <= CASES.keys()
    )
    assert f"{len(CASES) - len(KNOWN_DIFFERENCES)} of {len(CASES)} " in section
