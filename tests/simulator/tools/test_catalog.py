import json

import pytest

from simulator.scenario.stock.reaching import steps_reaching
from simulator.session.calls.actions import action, obstacle
from simulator.tools.catalog import TOOLS
from simulator.tools.results import Result
from simulator.tools.tool import Tool
from simulator.trace.entries import CallEnded
from tests.support import played


def test_every_action_belongs_to_a_tool():
    assert action.keys() | obstacle.keys() <= TOOLS.keys()


@pytest.mark.parametrize("tool", TOOLS.values(), ids=TOOLS)
def test_a_record_names_only_its_own_parameters(tool):
    named = {tool.command_key, tool.path_key, *tool.forms, *tool.minimums} - {None}
    assert named <= tool.parameters.keys()


def test_a_record_and_an_action_make_a_tool(monkeypatch):
    async def shout(call):
        return Result({"said": call.input["words"].upper()})

    tool = Tool("Shout", "free", {"words": str}, shape={"said": str}, text=lambda response: response["said"])
    monkeypatch.setitem(TOOLS, "Shout", tool)
    monkeypatch.setitem(action, "Shout", shout)
    part = steps_reaching("PostToolUse", "Shout")
    part["steps"] += [{"user": "again"}, {"tools": [{"Shout": "hi"}, {"Shout": {"words": 1}}]}]
    stock, short, wrong = played(json.dumps({"project": "none", **part})).of(CallEnded)
    assert (stock.text, short.text, wrong.verdict) == ("EXAMPLE", "HI", "invalid")


def test_a_new_tool_that_takes_a_file_is_tried_on_the_one_that_is_named(monkeypatch):
    monkeypatch.setitem(TOOLS, "Shred", Tool("Shred", "edit", {"target": str, "passes": int}, path_key="target"))
    part = steps_reaching("PreToolUse", "Shred", "a.txt")
    assert part["steps"][1] == {"tools": [{"Shred": {"target": "${PROJECT}/a.txt", "passes": 0}}]}
    assert "a.txt" in part["files"]
