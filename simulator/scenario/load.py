"""Reads a scenario file, and says what is wrong with one that cannot be played."""

import json
import re
from pathlib import Path
from typing import Any

from pydantic_core import ErrorDetails, ValidationError

from simulator.common.errors import InputError, reading_input
from simulator.common.javascript import KeyPath
from simulator.common.wording import listing, suggestion
from simulator.common.yaml_document import line_of
from simulator.common.yaml_reader import read_yaml
from simulator.scenario.expectation import EXPECTS_NOTHING, UNDER_EXPECT, Expectation, FileExpectation
from simulator.scenario.parts import Part, Place, keys_of
from simulator.scenario.reading import read_part
from simulator.scenario.scenario import Scenario, SessionOptions, Verdict
from simulator.scenario.steps import Call, Elicit, GitChange, Step, walk

FORMAT = 1
MAX_BYTES = 64_000_000
SUFFIXES = (".yaml", ".yml", ".json")

_PARTS: dict[str | int, type[Part]] = {
    "session": SessionOptions,
    "verdicts": Verdict,
    "steps": Step,
    "tools": Call,
    "elicit": Elicit,
    "git": GitChange,
    "expect": Expectation,
}
_WANTED = {
    "string_type": "text",
    "list_type": "a list",
    "dict_type": "a mapping",
    "bool_parsing": "true or false",
    "bool_type": "true or false",
    "int_parsing": "a whole number",
    "int_type": "a whole number",
    "float_parsing": "a number",
    "float_type": "a number",
}
# JSON writes an emoji as two escapes, which YAML's parser refuses.
_SURROGATE_PAIR = re.compile(r"\\\\|(\\ud[89ab]..\\ud[c-f]..)", re.IGNORECASE)


def load_scenario(file: Path) -> Scenario:
    try:
        with reading_input(file), file.open("rb") as stream:
            data = stream.read(MAX_BYTES + 1)
        if len(data) > MAX_BYTES:
            raise InputError(f"a scenario may be at most {MAX_BYTES // 10**6} MB", file)
        text = data.decode(json.detect_encoding(data))
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        raise InputError("this is neither UTF-8 nor UTF-16; save the file as UTF-8", file, line) from None
    return parse_scenario(text, file)


def parse_scenario(text: str, file: Path) -> Scenario:
    if text.lstrip().startswith("{"):
        text = _SURROGATE_PAIR.sub(lambda pair: json.loads(f'"{pair[1]}"') if pair[1] else pair[0], text)
    document = read_yaml(text, file, refuse_tags=True)
    if not isinstance(document.value, dict):
        raise InputError("a scenario is a mapping with a list under `steps`", file, 1)
    if str(stated := document.value.get("format", FORMAT)) != str(FORMAT):
        cause = f"this hooksim reads format {FORMAT}, not {stated}; a newer release may"
        raise InputError(cause, file, line_of(document.lines, ("format",)))
    try:
        scenario = read_part(Scenario, document.value)
    except ValidationError as error:
        # A misspelt key also makes the right one missing; the misspelling is the cause.
        cause, path = _explain(min(error.errors(), key=lambda fault: fault["type"] != "extra_forbidden"))
        raise InputError(cause, file, line_of(document.lines, path)) from None
    scenario.file, scenario.lines, scenario.name = file, document.lines, scenario.name or file.stem
    number_steps(scenario)
    _refuse_bare_expect(scenario)
    return scenario


def _refuse_bare_expect(scenario: Scenario) -> None:
    """To YAML it is null, which the parts take for no expectation."""
    items = {item.place.path: item for item, _ in walk(scenario.steps)}
    for path, line in scenario.lines.items():
        if path[-1:] == ("expect",):
            holder = items.get(".".join(map(str, path[:-1]))) if path[:-1] else scenario
            if holder and "expect" in holder.given and holder.expect is None:
                raise InputError(EXPECTS_NOTHING, scenario.file, line)


def number_steps(scenario: Scenario) -> None:
    """Gives each step and call its place. A scenario that is built in code needs this too."""

    def place(path: KeyPath) -> Place:
        return Place(".".join(map(str, path)), line_of(scenario.lines, path))

    def number(steps: list[Step], within: KeyPath) -> None:
        for index, step in enumerate(steps):
            path = (*within, "steps", index)
            step.place = place(path)
            if within and not step.is_reply:
                raise InputError("a subagent's steps can only be its replies", scenario.file, step.place.line)
            rows = [(*path, "each", tool, row) for tool, rows in (step.each or {}).items() for row in range(len(rows))]
            for position, call in enumerate(step.tools):
                call_path = rows[position] if rows else (*path, "tools", position)
                call.place = place(call_path)
                number(call.steps, call_path)

    number(scenario.steps, ())


def _explain(fault: ErrorDetails) -> tuple[str, KeyPath]:
    path, kind = fault["loc"], fault["type"]
    context: dict[str, Any] = fault.get("ctx", {})
    keys = [str(key) for key in path if isinstance(key, str)]
    subject = "the scenario" if not keys else f"each item of {keys[-1]}" if isinstance(path[-1], int) else keys[-1]
    if kind == "value_error":
        cause, *key = context["error"].args
        return cause, (*path, *key)
    if kind == "extra_forbidden" and "\xa0" in subject:  # pasted from a web page
        return "this line holds a no-break space, where YAML needs an ordinary one", path
    if kind == "extra_forbidden":
        known = list(keys_of(_part_at(path[:-1])))
        advice = suggestion(subject, known) or f" The keys here are {listing(known)}."
        if _part_at(path[:-1]) is Step and subject in keys_of(Call):
            advice = " It is a key of a call: indent it under the call."
            if subject == "steps":
                advice += " A prompt's replies are the steps after it."
        elif _part_at(path[:-1]) in (Step, Scenario) and subject in keys_of(Expectation):
            advice = UNDER_EXPECT
        elif not path[:-1] and subject in keys_of(_part_at(("session",))):
            advice = " It goes under `session`."
        return f"unknown key '{subject}'.{advice}", path
    if kind == "missing":
        return f"{subject} is missing", path
    if kind == "literal_error":
        choices = re.findall(r"'(.*?)'", context["expected"])
        return f"{subject} must be {listing(choices, 'or')}.{suggestion(str(fault['input']), choices)}", path
    if kind in _WANTED:
        advice = "; put it in quotes" if kind == "string_type" else ""
        return f"{subject} must be {_WANTED[kind]}{advice}", path
    return f"{subject}: {fault['msg'].lower()}", path


def _part_at(path: KeyPath) -> type[Part]:
    if path[-3:-1] == ("expect", "files"):
        return FileExpectation
    return next((_PARTS[key] for key in reversed(path) if key in _PARTS), Scenario)
