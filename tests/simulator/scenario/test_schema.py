import json

import pytest
import yaml
from jsonschema import Draft202012Validator

from screens.library import bundled
from simulator.common.errors import InputError
from simulator.common.yaml_document import typed
from simulator.common.yaml_reader import read_yaml
from simulator.scenario.schema import scenario_schema
from simulator.tools.catalog import TOOLS
from tests.support import ROOT, hooksim, scenario_from

VALIDATOR = Draft202012Validator(scenario_schema())


def test_the_command_prints_a_valid_schema_that_offers_each_tool_and_its_parameters(tmp_path):
    schema = json.loads(hooksim("schema", cwd=tmp_path).stdout)
    Draft202012Validator.check_schema(schema)
    assert set(TOOLS) <= schema["$defs"]["Call"]["properties"].keys()
    assert "old_string" in schema["$defs"]["EditInput"]["anyOf"][0]["properties"]


def test_it_accepts_every_scenario_in_the_repository():
    files = [*bundled().values(), *(ROOT / "tests/conformance/cases").rglob("*.yaml")]
    refused = [file for file in files if not VALIDATOR.is_valid(typed(read_yaml(file.read_text(), file).value))]
    assert len(files) > 100 and refused == []


@pytest.mark.parametrize(
    "step",
    [
        "user: 42",
        "claude: true",
        "tools: [{Bash: ls}, {Bash: 7}, {TaskList: }, {mcp__a__b: {x: 1}}, {Frobnicate: {}}]",
        "tools: [{bash: {}, expect: invalid}, {tool: Bash, input: {command: ls}}]",
        "tools: [{Agent: {description: a, prompt: b}, steps: [{claude: Hi}]}]",
        "{each: {Bash: [ls, {command: pwd}], mcp__a__b: [{}]}, expect: denied}",
        "{user: a, expect: {fired: x, claude_told: [1, y], files: {a: null, b: text, c: {lacks: 3}}}}",
        "write: {a: null, b: {c: 1}}",
    ],
)
def test_it_accepts_the_short_forms(step):
    text = f"session: {{env: {{A: 1}}}}\nsteps:\n  - {step}"
    scenario_from(text)
    VALIDATOR.validate(yaml.safe_load(text))


@pytest.mark.parametrize(
    "text",
    [
        "step: []",
        "{steps: [], sesion: {}}",
        "{steps: [], session: {permission_mode: yolo}}",
        "steps: [{usr: a}]",
        "steps: [{caption: a}]",
        "steps: [{api_error: ratelimit}]",
        "steps: [{tools: [{Bash: ls, expct: denied}]}]",
        "steps: [{tools: [{Bash: ls, expct: denied, expect: invalid}]}]",
        "steps: [{tools: [{Bash: ls, Output: a}]}]",
        "steps: [{tools: [{Bash: ls, expect: deny}]}]",
        "steps: [{tools: [{Bash: ls, expect: {fierd: a}}]}]",
        "steps: [{tools: [{bash: ls}]}]",
        "steps: [{tools: [{Bsh: ls}]}]",
        "steps: [{tools: [{output: a}]}]",
        "steps: [{user: a, expect: {files: {a: {contain: b}}}}]",
    ],
)
def test_it_refuses_what_the_loader_refuses(text):
    with pytest.raises(InputError):
        scenario_from(text)
    assert not VALIDATOR.is_valid(yaml.safe_load(text))
