"""The manual says what the product does: its examples load, its commands run, and its links lead somewhere."""

import os
import re
import subprocess
from pathlib import Path

import pytest

from screens.cli import COMMANDS
from simulator.scenario.scenario import Scenario, SessionOptions, Verdict
from simulator.scenario.steps import Call, Elicit, GitChange, Step
from simulator.trace.entries import CallEnded, NotReached
from tests.support import HOOKSIM, ROOT, played, scenario_from
from tools import event_table

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def blocks(page, language):
    return re.findall(rf"```{language}\n(.*?)```", (ROOT / page).read_text(), re.DOTALL)


def anchors(page):
    headings = re.findall(r"^#+ (.*)", page.read_text(), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def test_the_page_of_events_is_the_engines_table():
    assert (ROOT / "docs/events.md").read_text() == event_table.page(), "Run `make docs`."


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for name, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text()):
        target = page.parent / name if name else page
        assert target.exists(), name
        assert not anchor or anchor in anchors(target), f"{name}#{anchor}"


def test_the_readme_lists_every_page():
    readme = PAGES[0].read_text()
    assert [page.name for page in PAGES[1:] if f"(docs/{page.name})" not in readme] == []


def test_every_command_and_every_key_of_a_scenario_is_described():
    commands, scenarios = ((ROOT / "docs" / name).read_text() for name in ("commands.md", "scenarios.md"))
    assert [name for name in COMMANDS if f"`hooksim {name}`" not in commands] == []
    parts = (Scenario, SessionOptions, Verdict, Step, Call, Elicit, GitChange)
    keys = {name for part in parts for name, field in part.model_fields.items() if not field.exclude} - {
        "tool",
        "input",
    }
    assert [key for key in keys if not re.search(rf"[` ]{key}[`:]", scenarios)] == []


@pytest.mark.parametrize("text", blocks("docs/scenarios.md", "yaml"))
def test_the_examples_of_scenarios_play(text):
    trace = played("project: none\n" + text)
    assert not trace.of(NotReached)
    assert "invalid" not in {call.verdict for call in trace.of(CallEnded)}


@pytest.mark.needs("git")
@pytest.mark.parametrize("page", ["README.md", "docs/commands.md"])
def test_the_headless_commands_work_as_typed(page, tmp_path):
    subprocess.run(["git", "init", "-q"], cwd=tmp_path, check=True)
    env = os.environ | {"PATH": f"{Path(HOOKSIM).parent}{os.pathsep}{os.environ['PATH']}"}
    lines = [line for block in blocks(page, "sh") for line in block.splitlines()]
    headless = [line for line in lines if re.match(rf"hooksim ({'|'.join(COMMANDS)})\b", line)]
    assert headless
    for line in headless:
        done = subprocess.run(line, shell=True, cwd=tmp_path, env=env, capture_output=True, text=True)
        assert done.returncode == 0, line + done.stdout + done.stderr
    for text in blocks(page, "yaml"):
        scenario_from(text)
