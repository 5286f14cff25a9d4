"""The manual says what the product does: its examples play, and its links lead somewhere."""

import re

import pytest

from screens.cli import COMMANDS
from simulator.scenario.expectation import Expectation
from simulator.scenario.parts import keys_of
from simulator.scenario.scenario import Scenario, SessionOptions, Verdict
from simulator.scenario.steps import Call, Elicit, GitChange, Step
from simulator.trace.entries import CallEnded, NotReached
from tests.docs.following import blocks
from tests.support import ROOT, played
from tools import event_table

PAGES = sorted((ROOT / "docs").rglob("*.md"))
AT_THE_TOP = [ROOT / name for name in ("README.md", "CHANGELOG.md", "CONTRIBUTING.md")]


def anchors(page):
    headings = re.findall(r"^#+ (.*)", page.read_text(), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def test_the_page_of_events_is_the_engines_table():
    assert (ROOT / "docs/events.md").read_text() == event_table.page(), "Run `make docs`."


@pytest.mark.parametrize("page", AT_THE_TOP + PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for name, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text()):
        target = page.parent / name if name else page
        assert target.exists(), name
        assert not anchor or anchor in anchors(target), f"{name}#{anchor}"


def test_the_readme_lists_every_page():
    readme = (ROOT / "README.md").read_text()
    assert [page.name for page in PAGES if f"({page.relative_to(ROOT)})" not in readme] == []


def test_no_picture_holds_a_path_of_the_machine_that_drew_it():
    pictures = list((ROOT / "docs").rglob("*.svg"))
    assert pictures
    assert [file.name for file in pictures if re.search(r"(?<![\w.])/(tmp|home|root|Users)/", file.read_text())] == []


def test_every_kind_of_expectation_is_described():
    page = (ROOT / "docs/testing.md").read_text()
    assert [key for key in keys_of(Expectation) if f"`{key}`" not in page] == []


def test_every_command_and_every_key_of_a_scenario_is_described():
    commands, scenarios = ((ROOT / "docs" / name).read_text() for name in ("commands.md", "scenarios.md"))
    assert [name for name in COMMANDS if f"`hooksim {name}`" not in commands] == []
    parts = (Scenario, SessionOptions, Verdict, Step, Call, Elicit, GitChange)
    keys = {name for part in parts for name in keys_of(part)} - {
        "tool",
        "input",
    }
    assert [key for key in keys if not re.search(rf"[` ]{key}[`:]", scenarios)] == []


@pytest.mark.parametrize("text", blocks(ROOT / "docs/scenarios.md", "yaml"))
def test_the_examples_of_scenarios_play(text):
    trace = played("project: none\n" + text)
    assert not trace.of(NotReached)
    assert "invalid" not in {call.verdict for call in trace.of(CallEnded)}
