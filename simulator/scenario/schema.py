"""The JSON Schema of a scenario: the parts' own, with the short forms that the loader also takes."""

import ast
import inspect
import json
from itertools import pairwise
from typing import Any

from msgspec import NODEFAULT
from pydantic.json_schema import GenerateJsonSchema

from simulator.common.javascript import Json
from simulator.scenario.parts import Part, keys_of
from simulator.scenario.reading import schema_of
from simulator.scenario.scenario import Scenario
from simulator.scenario.steps import ACTIONS
from simulator.tools.catalog import TOOLS
from simulator.tools.tool import TYPE_NAMES, Parameter, Tool

_SCALAR = ["string", "number", "boolean"]  # `user: 42` is text to hooksim, and a number to an editor
_TYPES = TYPE_NAMES | {int: "integer"}
_ANY_INPUT: Json = {"type": ["object", "null"]}
_OTHER_TOOL = "^[A-Z]|__"  # of an MCP server, or of a release that hooksim does not know


def schema_text(indent: int | None = 2) -> str:
    return json.dumps(scenario_schema(), indent=indent) + "\n"


def scenario_schema() -> Json:
    schema: Json = _loosened(GenerateJsonSchema().generate(schema_of(Scenario)))
    parts = schema["$defs"]
    for part in Part.__subclasses__():
        _describe_fields(part, schema if part is Scenario else parts[part.__name__])
    outcome = parts["Expectation"]["properties"]["outcome"]["anyOf"][:-1]  # less null
    for holder in (schema, parts["Step"], parts["Call"]):
        holder["properties"]["expect"]["anyOf"][:0] = outcome
    inputs = {name: _input(tool) if tool.is_checked else _ANY_INPUT for name, tool in TOOLS.items()}
    parts |= {f"{name}Input": shape for name, shape in inputs.items()}
    named = {name: {"$ref": f"#/$defs/{name}Input"} for name in inputs}
    _complete_call(parts["Call"], named)
    _complete_step(parts["Step"], named)
    parts["FileExpectation"]["type"] = ["object", "null", *_SCALAR]
    return {"$schema": "https://json-schema.org/draft/2020-12/schema", "title": "hooksim scenario", **schema}


def _describe_fields(part: type[Part], shape: Json) -> None:
    shape["description"] = inspect.cleandoc(part.__doc__ or "")
    for key, default in keys_of(part).items():
        if default is not NODEFAULT and not isinstance(default, Part):
            shape["properties"][key]["default"] = default
    (definition,) = ast.parse(inspect.getsource(part)).body
    for pair in pairwise(ast.iter_child_nodes(definition)):
        match pair:
            case ast.AnnAssign(target=ast.Name(id=name)), ast.Expr(value=ast.Constant(value=text)):
                shape["properties"][name]["description"] = text


def _complete_call(call: Json, tools: Json) -> None:
    del call["required"], call["properties"]["tool"], call["properties"]["input"]
    own_keys = list(call["properties"])
    call["properties"] = tools | call["properties"]
    call["patternProperties"] = {"^tool$": {"type": "string"}}  # the long form, which is taken but not offered
    call["additionalProperties"] = _ANY_INPUT
    # A call that is meant to be refused, or that was recorded, may name any tool at all.
    call["anyOf"] = [
        {"propertyNames": {"anyOf": [{"enum": own_keys}, {"pattern": _OTHER_TOOL}]}},
        {"required": ["expect"], "properties": {"expect": {"const": "invalid"}}},
        {"required": ["recorded"]},
        {"required": ["tool", "input"], "propertyNames": {"enum": ["tool", "input", *own_keys]}},
    ]
    call["not"] = {"propertyNames": {"enum": own_keys}}


def _complete_step(step: Json, tools: Json) -> None:
    step["anyOf"] = [{"required": [key]} for key in ("claude", "tools", *ACTIONS)]
    step["properties"]["each"] = {
        "description": step["properties"]["each"]["description"],
        "type": ["object", "null"],
        "properties": {name: {"type": "array", "items": row} for name, row in tools.items()},
        "additionalProperties": {"type": "array"},
    }


def _input(tool: Tool) -> Json:
    """The parameters are offered and not enforced, since a scenario may script an invalid call on purpose."""
    parameters = {name: _parameter(wanted) for name, wanted in tool.parameters.items()}
    about = f"A call of {tool.name}." + (f" Plain text is its {tool.subject}." if tool.subject else "")
    short_form = [{"type": _SCALAR}] if tool.subject else []
    return {"description": about, "anyOf": [{"type": "object", "properties": parameters}, _ANY_INPUT, *short_form]}


def _parameter(wanted: Parameter) -> Json:
    return {"enum": list(wanted)} if isinstance(wanted, tuple) else {"type": _TYPES[wanted]}


def _loosened(node: Any) -> Any:
    """Text may be any scalar. Titles go, since they only repeat the keys."""
    if isinstance(node, list):
        return [_loosened(item) for item in node]
    if not isinstance(node, dict):
        return node
    node = {key: _loosened(item) for key, item in node.items() if not (key == "title" and isinstance(item, str))}
    kinds = [node["type"]] if isinstance(node.get("type"), str) else node.get("type")
    if isinstance(kinds, list) and "string" in kinds and "enum" not in node:
        node["type"] = list(dict.fromkeys([*kinds, *_SCALAR]))
    return node
