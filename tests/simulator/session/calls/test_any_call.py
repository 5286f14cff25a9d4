"""Whatever a call's input holds, it gets a result."""

import json

from hypothesis import given
from hypothesis import strategies as st

from simulator.tools.catalog import TOOLS
from simulator.trace.entries import CallEnded
from tests.support import played

TEXTS = st.sampled_from(["", ".", "a.txt", "src", "n.ipynb", ".claude/settings.json", "*", "{", "^", "$", "(", "\\n"])
VALUES = {
    str: TEXTS | st.text("ab'\"“’\n\0*{},[]:/ ", max_size=5),
    int: st.integers(-2, 5) | st.just(10**17),
    float: st.integers(-2, 5) | st.sampled_from([0.5, 1e99]),
    bool: st.booleans(),
}
FILES = {
    "a.txt": "\ufeffa “b”\r\n\nab\n",
    "src/empty": "",
    "n.ipynb": {"cells": [{"cell_type": "code", "source": "a"}]},
    ".claude/settings.json": {"permissions": {"deny": ["Bash"]}},
}


def calls_of(name):
    def values(parameters):
        return {key: VALUES[kind] if kind in VALUES else st.sampled_from(kind) for key, kind in parameters.items()}

    inputs = st.fixed_dictionaries(values(TOOLS[name].required), optional=values(TOOLS[name].optional))
    return inputs.map(lambda given: {name: given})


@given(st.lists(st.one_of(*map(calls_of, ("Read", "Write", "Edit", "NotebookEdit", "Glob", "Grep"))), max_size=8))
def test_any_call_of_a_file_tool_gets_a_result(calls):
    steps = [{"user": "go"}, *({"tools": [call]} for call in calls)]
    session = {"permission_mode": "bypassPermissions"}
    trace = played(json.dumps({"project": "none", "session": session, "files": FILES, "steps": steps}))
    assert [ended.tool for ended in trace.of(CallEnded)] == [next(iter(call)) for call in calls]
