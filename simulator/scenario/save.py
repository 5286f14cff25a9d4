"""Writes a scenario as YAML that a person would want to read and edit."""

import re
from typing import Any

import yaml
from yaml.representer import SafeRepresenter

from simulator.common.javascript import Json
from simulator.common.yaml_document import is_plain_text
from simulator.scenario.scenario import Scenario
from simulator.scenario.steps import Call, Step

_ODD_BREAK = re.compile("[\x85\u2028\u2029]")


class _Dumper(yaml.SafeDumper):
    def ignore_aliases(self, data: Any) -> bool:
        return True

    def increase_indent(self, flow: bool = False, indentless: bool = False) -> None:
        super().increase_indent(flow, indentless=False)


class _QuickDumper(yaml.CSafeDumper):
    """Several times as fast, and less pretty: it escapes emoji, and does not indent lists."""


def _represent_text(dumper: SafeRepresenter, text: str) -> yaml.ScalarNode:
    style = '"' if _ODD_BREAK.search(text) else "|" if "\n" in text else None if is_plain_text(text) else "'"
    return dumper.represent_scalar("tag:yaml.org,2002:str", text, style)


_Dumper.add_representer(str, _represent_text)
_QuickDumper.add_representer(str, _represent_text)


def to_yaml(value: Any, quickly: bool = False) -> str:
    dumper = _QuickDumper if quickly else _Dumper
    return yaml.dump(value, Dumper=dumper, sort_keys=False, allow_unicode=True, width=1_000_000)


def as_written(scenario: Scenario) -> Json:
    """Plain data in the form of a scenario file, without what is at its default."""
    data = scenario.as_data(without=("steps", "expect"))
    data["steps"] = [step_as_written(step) for step in scenario.steps]
    return data | _expectation(scenario)


def step_as_written(step: Step) -> Json:
    data = step.as_data(without=("tools", "expect"))
    if not step.each and (step.tools or ("tools" in step.given and not step.claude)):
        data["tools"] = [_call_as_written(call) for call in step.tools]
    return data | _expectation(step)


def _call_as_written(call: Call) -> Json:
    data = {call.tool: call.input} | call.as_data(without=("tool", "input", "steps", "expect"))
    steps = {"steps": [step_as_written(step) for step in call.steps]} if call.steps else {}
    return data | steps | _expectation(call)


def _expectation(item: Scenario | Step | Call) -> Json:
    if item.expect is None:
        return {}
    data = item.expect.as_data()
    return {"expect": data["outcome"] if data.keys() == {"outcome"} else data}
