"""Errors in writing a call that YAML takes without complaint: a misspelt tool, or a key at the wrong depth.

Each error has its cause, and then the keys that lead to its line.
"""

from collections.abc import Collection
from typing import Any

from simulator.common.javascript import Json
from simulator.common.wording import nearest, suggestion
from simulator.scenario.expectation import UNDER_EXPECT, Expectation, is_expectation
from simulator.scenario.parts import keys_of
from simulator.tools.catalog import TOOLS, tool_named


def refuse_misspelt_tool(name: str) -> None:
    if name not in TOOLS and (meant := nearest(name, TOOLS, cutoff=0.75)):
        raise ValueError(f"there is no tool named {name}. Did you mean {meant}? (If not, add `expect: invalid`.)", name)


def stray_key(names: list[str], keys: Collection[str]) -> ValueError:
    """For a call with several `names` that are not among a call's `keys`, of which one is its tool."""
    tools = {name.lower() for name in TOOLS}
    stray = next((name for name in names if name.islower() and "__" not in name and name not in tools), names[1])
    tool = tool_named(names[0])
    if stray in tool.parameters:
        example = ", ".join(f"{name}: …" for name in dict.fromkeys((*tool.required, stray)))
        advice = f" It is part of the input: write `{tool.name}: {{{example}}}`."
    elif stray in keys_of(Expectation):
        advice = UNDER_EXPECT
    else:
        advice = suggestion(stray, keys) or " Each call starts with its own '- '."
    return ValueError(f"'{stray}' is not a key of a call.{advice}", stray)


def refuse_checks_in_input(name: str, call: Json) -> None:
    """Indented too far, they become parameters, and a test would pass with nothing checked."""
    for key in _checks_in(name, call[name]):
        if key not in call:
            raise ValueError(f"`{key}` stands inside the input of {name}; line it up with `{name}`", name, key)


def refuse_checks_in_table(step: Json) -> None:
    table, cause = step["each"], "`expect` stands inside the table; line it up with `each`"
    for name, rows in table.items():
        if name == "expect":
            raise ValueError(cause, "each", name)
        for index, row in enumerate(rows if isinstance(rows, list) and "expect" not in step else ()):
            if "expect" in _checks_in(name, row):
                raise ValueError(cause, "each", name, index, "expect")


def _checks_in(name: str, given: Any) -> list[str]:
    """An MCP tool may well have a parameter of such a name."""
    if not isinstance(given, dict):
        return []
    is_meant = {
        "expect": tool_named(name).is_checked or is_expectation(given.get("expect")),
        "steps": name in ("Agent", "Skill"),
    }
    return [key for key in is_meant if key in given and is_meant[key]]
