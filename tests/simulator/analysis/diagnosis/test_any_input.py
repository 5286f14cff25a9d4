"""Whatever a policy holds, diagnosis gives findings and not an exception."""

from hypothesis import given
from hypothesis import strategies as st

from simulator.analysis.diagnosis import diagnose
from simulator.analysis.diagnosis.shapes import answer_in_shape
from simulator.analysis.samples import samples_for
from simulator.check.stock_sessions import stock_sessions
from simulator.common.events import EVENTS
from simulator.hooks import schema
from simulator.trace.entries import Configured
from simulator.trace.hooks import Hook, Location, ScriptFile
from simulator.trace.trace import Trace

PIECES = [
    *"|()[]{}*+?.^$\\'\"`:;, \n#=<>é",
    *("Bash", "bash", "Edit", "mcp__", "a", "(?:", "(?!", "{2,}", "$(", "jq ", ".command", "exit 1", "exit 2", "[[ "),
    *("<<A", "$CLAUDE_PROJECT_DIR", "$TOOL_INPUT", "d = json.load(sys.stdin)\n", 'd["tool"]', "echo ", "./x.sh"),
]
texts = st.lists(st.sampled_from(PIECES), max_size=10).map("".join)
keys = st.sampled_from([*schema.TOP_LEVEL, *schema.SPECIFIC, "behavior", "block", "message"])
values = st.recursive(
    st.sampled_from([None, True, False, 1, "", "deny", "allow", "ask", [], [1]]),
    lambda inner: st.dictionaries(keys, inner, max_size=4),
    max_leaves=8,
)


@given(st.sampled_from([*["PreToolUse"] * 20, *EVENTS]), texts, texts, texts, texts)
def test_any_hook_can_be_diagnosed_and_sampled(event, matcher, command, condition, script):
    place = Location("settings.json")
    spec = {"type": "command", "command": command, "if": condition}
    scripts = (ScriptFile("/p/x.sh", Location("x.sh"), script),)
    hook = Hook("id", event, matcher, spec, command, "project", place, 1, scripts=scripts)
    trace = Trace(name="", workspace="/p", home="/h", entries=[Configured(hooks=(hook,), problems=())])
    assert all(finding.message and finding.fix for finding in diagnose(trace))
    assert all(part["steps"] for part in (*samples_for(hook), *(stock.part for stock in stock_sessions([hook], {}))))


@given(st.dictionaries(keys, values, max_size=5), st.sampled_from(list(EVENTS)))
def test_a_corrected_answer_is_always_valid(output, event):
    assert schema.fault_in(answer_in_shape(output, EVENTS[event])) is None
