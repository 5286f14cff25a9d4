import json
from contextlib import suppress
from pathlib import Path

import pytest
import yaml
from hypothesis import given
from hypothesis import strategies as st

from simulator.common.errors import InputError
from simulator.scenario import load
from simulator.scenario.load import load_scenario, parse_scenario
from simulator.scenario.parts import keys_of
from simulator.scenario.save import as_written, to_yaml
from simulator.scenario.steps import Call, Step
from tests.support import ROOT, scenario_from

CLEAN = """\
name: Größe 🚀
steps:
  - user: Ship it
  - claude: |
      One.
      Two.
    tools:
      - Bash: {command: npm test, timeout: 5000}
        output: 12 passing
"""
AS_JSON = json.dumps(yaml.safe_load(CLEAN), indent="\t")


@pytest.mark.parametrize(
    "data",
    [
        CLEAN.encode("utf-8-sig"),
        CLEAN.replace("\n", "\r\n").encode(),
        CLEAN.replace("\n", "\r\n").encode("utf-16"),
        b"\xfe\xff" + CLEAN.encode("utf-16-be"),
        AS_JSON.encode(),
        AS_JSON.encode("utf-16"),
    ],
    ids=["bom", "crlf", "powershell", "utf-16-be", "json", "json-utf-16"],
)
def test_a_file_as_people_save_it_reads_like_a_clean_one(tmp_path, data):
    (tmp_path / "saved.yaml").write_bytes(data)
    assert as_written(load_scenario(tmp_path / "saved.yaml")) == as_written(scenario_from(CLEAN))


@pytest.mark.parametrize("typed", ["no", "yes", "42", "true", "1.10", "010", "12:30", "2026-01-01", "1e3"])
def test_a_prompt_stays_the_text_that_was_typed(typed):
    assert scenario_from(f"steps:\n  - user: {typed}").steps[0].user == typed


def test_a_tools_input_has_json_types():
    (call,) = (
        scenario_from("steps: [{tools: [{mcp__a__b: {n: 5, on: true, no: no, quoted: '5', x: }}]}]").steps[0].tools
    )
    assert json.dumps(call.input) == '{"n": 5, "on": true, "no": "no", "quoted": "5", "x": null}'


@pytest.mark.parametrize("call", ["{mcp__a__b: {expect: a banner}}", "{mcp__a__b: {expect: denied}, expect: asked}"])
def test_a_server_may_have_a_parameter_named_expect(call):
    assert "expect" in scenario_from(f"steps: [{{tools: [{call}]}}]").steps[0].tools[0].input


@pytest.mark.parametrize(
    ("text", "line", "cause"),
    [
        ("steps:\n  - usr: hi", 2, "Did you mean user?"),
        ("stpes: []", 1, "Did you mean steps?"),
        ("session: {permision_mode: plan}\nsteps: []", 1, "Did you mean permission_mode?"),
        ("session:\n  permission_mode: acceptedits\nsteps: []", 2, "Did you mean acceptEdits?"),
        ("steps:\n  - tools:\n      - Bsh: ls", 3, "Did you mean Bash?"),
        ("steps:\n  - tools:\n      - bash: ls\n        expects: denied", 4, "Did you mean expect?"),
        ("steps:\n  - tools:\n      - Bash: ls\n        ouput: x", 4, "Did you mean output?"),
        ("steps:\n  - tools:\n      - Bash: ls\n        expect: deny", 4, "Did you mean denied?"),
        ("steps:\n  - tools:\n      - Bash: ls\n    output: x", 4, "indent it"),
        ("steps:\n  - tools:\n      - Bash: ls\n    expect: denied", 4, "indent it"),
        ("steps:\n  - tools:\n      - Bash: ls\n      - expect: denied", 4, "remove its '- '"),
        ("steps:\n  - tools:\n      - Bash: ls\n      expect: denied", 4, "lines up"),
        (
            "steps:\n  - tools:\n      - Bash:\n          command: ls\n          expect: deny",
            5,
            "line it up with `Bash`",
        ),
        ("steps:\n  - tools:\n      - mcp__a__b:\n          expect: denied", 4, "inside the input of mcp__a__b"),
        ("steps:\n  - tools:\n      - mcp__a__b:\n          expect: {by: guard}", 4, "inside the input"),
        ("steps:\n  - tools:\n      - Agent:\n          prompt: p\n          steps: []", 5, "line it up with `Agent`"),
        ("steps:\n  - each:\n      Bash: [ls]\n      expect: denied", 4, "line it up with `each`"),
        (
            "steps:\n  - each:\n      Bash:\n        - command: ls\n          expect: denied",
            5,
            "line it up with `each`",
        ),
        ("steps:\n  - tools:\n      - Write: a.js\n        content: x", 4, "`Write: {file_path: …, content: …}`"),
        ("steps:\n  - tools:\n      - Bash: ls\n        expect:\n        outcome: asked", 5, "under `expect`"),
        ("steps:\n  - user: a\n    expect:\n    fired: guard", 4, "under `expect`"),
        ("steps:\n  - user: a\n    expect: denied", 3, "Did you mean blocked?"),
        ("steps:\n  - tools:\n      - Bash ls", 3, "needs a colon"),
        ("steps:\n  - user: /audit\n    steps: []", 3, "the steps after it"),
        ("steps:\n  - user: a\n    user: b", 3, "given twice (first on line 2)"),
        ("steps:\n  - user: a\n    claude: b", 2, "steps of their own"),
        ("steps:\n  - tools:\n      - Read: {file_path: ${PROJECT}/a}", 3, "must be in quotes"),
        ("name: é\nsteps:\n  - tools:\n      - Bash: {command: echo a, b}", 4, "a comma splits"),
        ("name: 🚀\nsteps:\n  - user: fix #12", 3, "takes '#12' for a comment"),
        ("steps:\n  - user: note: this", 2, "must be in quotes"),
        ("steps:\n  - user: !git status", 2, "starts with ! must be in quotes"),
        ("steps:\n  - tools:\n      - Bash: ! grep -q a b", 3, "starts with ! must be in quotes"),
        ("steps:\n  - tools:\n      - Bash: [ -f x ] && ls", 3, "starts with [ must be in quotes"),
        ("steps:\n  - user: @a.txt explain", 2, "starts with @ must be in quotes"),
        ("steps:\n- user: a\n-\xa0claude: b", 3, "no-break space"),
        ("file: {a.txt: x}\nsteps: []", 1, "Did you mean files?"),
        ("steps:\n\t- user: a", 2, "tab"),
        ("steps:\n  - user:", 2, "needs a value"),
        ("steps:\n  - wait: soon", 2, "wait must be a number"),
        ("steps:\n  - api_error: ratelimit", 2, "Did you mean rate_limit?"),
        ("steps:\n  - each: {Bash: []}", 2, "no rows"),
        ("steps:\n  - user: a\n    expect: {}", 3, "expects nothing"),
        (
            "steps:\n  - tools:\n      - Agent: {prompt: p}\n        steps:\n          - user: a",
            5,
            "only be its replies",
        ),
        ("name: a\nformat: 2\nsteps: []", 2, "reads format 1"),
        ("steps: []\n---\nsteps: []", 2, "second YAML document"),
        ("name: a\nsteps: [\x00]", 2, "control character"),
        ("", 1, "a scenario is a mapping"),
    ],
)
def test_a_mistake_is_named_with_its_line(text, line, cause):
    with pytest.raises(InputError) as raised:
        parse_scenario(text, Path("s.yaml"))
    assert str(raised.value).startswith(f"s.yaml:{line}: ")
    assert cause in raised.value.cause


def test_a_file_in_another_encoding_is_refused_with_the_line(tmp_path):
    (tmp_path / "s.yaml").write_bytes("steps:\n  - user: café".encode("cp1252"))
    with pytest.raises(InputError, match=r"s\.yaml:2: .*save the file as UTF-8"):
        load_scenario(tmp_path / "s.yaml")


def test_anchors_and_merges_work():
    scenario = scenario_from(
        "steps:\n  - tools:\n      - &ls {Bash: ls, output: a}\n      - {<<: *ls, output: b}\n      - *ls"
    )
    assert [(call.tool, call.output) for call in scenario.steps[0].tools] == [
        ("Bash", "a"),
        ("Bash", "b"),
        ("Bash", "a"),
    ]


def test_limits_refuse_what_would_take_for_ever(tmp_path, monkeypatch):
    laughs = "a0: &a0 [x, x]\n" + "".join(f"a{n}: &a{n} [{f'*a{n - 1}, ' * 9}]\n" for n in range(1, 12))
    deep_by_alias = "a0: &a0 []\n" + "".join(f"a{n}: &a{n} [*a{n - 1}]\n" for n in range(1, 200))
    for text, cause in ((laughs, "aliases expanded"), ("a: " + "[" * 50_000, "nested"), (deep_by_alias, "nested")):
        with pytest.raises(InputError, match=rf"s\.yaml:\d+: .*{cause}"):
            parse_scenario(text, Path("s.yaml"))
    monkeypatch.setattr("simulator.common.yaml_reader.MAX_VALUES", 100)
    with pytest.raises(InputError, match=r"s\.yaml:2: it holds more than 100 values"):
        parse_scenario("steps:\n  [" + "a, " * 200 + "]", Path("s.yaml"))
    monkeypatch.setattr(load, "MAX_BYTES", 1_000_000)
    with pytest.raises(InputError, match="at most 1 MB"):
        load_scenario(Path("/dev/zero"))


def test_the_rows_of_a_table_know_their_lines():
    (step,) = scenario_from(
        "steps:\n  - expect: denied\n    each:\n      Bash:\n        - a\n        - b\n      Read: [c]"
    ).steps
    assert [(call.text, call.place.line, call.expect.outcome) for call in step.tools] == [
        ("Bash(a)", 5, "denied"),
        ("Bash(b)", 6, "denied"),
        ("Read(c)", 7, "denied"),
    ]


@pytest.mark.parametrize("file", sorted((ROOT / "tests/conformance/cases/days").glob("*.yaml")), ids=lambda f: f.stem)
def test_a_saved_scenario_reads_back_the_same(file):
    written = as_written(load_scenario(file))
    assert as_written(parse_scenario(to_yaml(written), file)) == written


@given(st.text())
def test_any_prompt_survives_saving(text):
    assert parse_scenario(to_yaml({"steps": [{"user": text}]}), Path("s.yaml")).steps[0].user == text


KEYS = st.sampled_from([*keys_of(Step), *keys_of(Call), "given", "Bash", "Agent", "outcome", "files", "session"])
LEAVES = st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=5) | KEYS
TREES = st.recursive(LEAVES, lambda inner: st.lists(inner, max_size=3) | st.dictionaries(KEYS, inner, max_size=3))


@given(
    st.lists(TREES, max_size=2) | st.lists(st.fixed_dictionaries({"tools": st.lists(TREES, max_size=2)}), max_size=1)
)
def test_any_tree_is_a_scenario_or_a_clear_error(steps):
    try:
        outline = parse_scenario(to_yaml({"steps": steps}), Path("s.yaml")).outline()
    except InputError as error:
        assert error.line and error.cause
    else:
        assert all(line.line > 0 for line in outline)


@given(st.integers(0, len(CLEAN)), st.integers(0, 9), st.text("{}[]&*!|>'\"#:,-? \n\t\\%@`\x85é<", max_size=6))
def test_any_slip_of_the_hand_is_survived(at, cut, typed):
    with suppress(InputError):
        assert parse_scenario(CLEAN[:at] + typed + CLEAN[at + cut :], Path("s.yaml")).name


def test_saving_keeps_the_types_in_a_table_and_a_file_that_must_exist():
    text = """
steps:
  - each: {Bash: [{command: ls, timeout: 5000}, 1.10]}
    expect: allowed
expect: {files: {a.txt: {exists: true}}}
"""
    first = as_written(parse_scenario(text, Path("a.yaml")))
    again = parse_scenario(to_yaml(first), Path("a.yaml"))
    assert [call.input for call in again.steps[0].tools] == [{"command": "ls", "timeout": 5000}, {"command": "1.10"}]
    assert again.expect.files["a.txt"].exists
    assert as_written(again) == first
