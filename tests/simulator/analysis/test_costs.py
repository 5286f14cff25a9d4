import json

import pytest
from msgspec.structs import replace

from simulator.analysis.costs import Costs, counted
from simulator.trace.entries import Fired
from tests.support import on, played


@pytest.mark.parametrize(("cause", "failures"), [("exit code", 1), ("contained", 0)])
def test_a_run_that_containment_stopped_is_no_failure_of_the_hook(cause, failures):
    files = {".claude/settings.json": {"hooks": on("Stop", "exit 1")}}
    trace = played(json.dumps({"project": "none", "files": files, "steps": [{"user": "Go"}, {"claude": "Done"}]}))
    (event,) = (event for event in trace.of(Fired) if event.runs)
    costs, (run,) = Costs(), event.runs
    costs.count("Stop", [counted(event, replace(run, cause=cause), trace.hooks()[run.hook])])
    assert (costs.total("runs"), costs.total("failures")) == (1, failures)
