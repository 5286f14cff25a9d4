import json

import pytest
from msgspec.structs import replace

from simulator.analysis.costs import Costs, counted
from simulator.trace.entries import Fired
from simulator.trace.index import Index
from tests.support import on, played, write_files


@pytest.mark.parametrize(("cause", "failures"), [("exit code", 1), ("contained", 0)])
def test_a_run_that_containment_stopped_is_no_failure_of_the_hook(cause, failures):
    files = {".claude/settings.json": {"hooks": on("Stop", "exit 1")}}
    trace = played(json.dumps({"project": "none", "files": files, "steps": [{"user": "Go"}, {"claude": "Done"}]}))
    (event,) = (event for event in trace.of(Fired) if event.runs)
    costs, (run,) = Costs(), event.runs
    costs.count("Stop", [counted(event, replace(run, cause=cause), trace.hooks()[run.hook], trace.workspace)])
    assert (costs.total("runs"), costs.total("failures")) == (1, failures)


def test_a_crash_counts_as_a_failure_whatever_it_exits_with(tmp_path):
    write_files(tmp_path, {".claude/settings.json": {"hooks": on("PreToolUse", "cd gone && true", "no-such; true")}})
    trace = played("steps: [{user: Go}, {tools: [{Bash: ls}]}]", project=tmp_path)
    assert [cost.failures for cost in Costs.of(Index(trace)).hooks] == [1, 1]
