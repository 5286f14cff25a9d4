from simulator.verify.observation import Observation
from simulator.verify.results import adopt_real_results
from simulator.verify.sides import PlayedSession
from tests.support import scenario_from

PATH = "steps.1.tools.0"


def adopted(call, changes=None, **ending):
    scenario = scenario_from(f"steps: [user: go, tools: [{call}]]")
    name = "PostToolUseFailure" if "error" in ending else "PostToolUse"
    events = [{"hook_event_name": name, "tool_use_id": "1", **ending}] if ending else []
    session = PlayedSession(Observation(events, [], [], calls={"1": PATH}), {PATH: changes or {}}, "")
    surprises = adopt_real_results(scenario, session)
    return scenario.steps[1].tools[0], [(surprise.scripted, surprise.real) for surprise in surprises]


def test_a_command_that_gives_what_is_scripted_is_no_surprise():
    assert adopted('{Bash: echo a, output: "a\\n"}', tool_response={"stdout": "a"})[1] == []
    no_match = {"stdout": "", "returnCodeInterpretation": "No matches found"}
    assert adopted("{Bash: grep a b, exit_code: 1}", tool_response=no_match)[1] == []


def test_a_command_that_really_fails_loses_its_scripted_consequences():
    scripted = "{Bash: make, output: built, writes: {out: x}, git: {commit: done}}"
    call, surprises = adopted(scripted, error="Exit code 127\nno make")
    assert surprises == [('gives "built"', 'exits 127 and gives "no make"'), ("changes out", "changes no file")]
    assert (call.output, call.exit_code, call.writes, call.git) == ("no make", 127, {}, None)


def test_a_real_change_to_a_file_is_adopted():
    call, surprises = adopted("{Bash: rm a}", changes={"a": None}, tool_response={"stdout": ""})
    assert (call.writes, surprises) == ({"a": None}, [("changes no file", "changes a")])


def test_a_call_that_did_not_run_keeps_its_script():
    call, surprises = adopted("{Bash: make, output: built, writes: {out: x}}")
    assert (call.output, call.writes, surprises) == ("built", {"out": "x"}, [])


def test_a_file_tools_failure_is_the_engines_to_get_right():
    call, surprises = adopted("{Read: a.txt}", error="File does not exist")
    assert (call.error, surprises) == (None, [])
