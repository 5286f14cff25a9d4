"""The index of a trace."""

from msgspec.structs import replace

from simulator.trace import entries as e
from simulator.trace.file import load_trace
from simulator.trace.hooks import HookRun
from simulator.trace.index import Index
from tests.support import ROOT


def saved():
    return load_trace(ROOT / "tests/fixtures/traces/0.2.0.json")


def test_it_places_each_entry_in_its_call_and_its_subagent():
    index = Index(saved())
    assert [index.paths[call.ended] for call in index.calls.values()] == [f"steps.1.tools.{n}" for n in range(3)]
    ((agent, start),) = index.agent_starts.items()
    (reply,) = (at for at in index.of_kind[e.Reply] if index.entries[at].agent_id)
    assert (index.agents_around(start), index.agents_around(reply)) == ((), (agent,))
    assert index.paths[reply] == "steps.1.tools.2.steps.0"
    assert (index.totals.verdicts, index.totals.refused_calls) == ({"asked": 1, "denied": 1, "allowed": 1}, 1)


def test_growing_entry_by_entry_gives_the_same_index():
    whole = Index(saved())
    grown = Index(replace(whole.trace, entries=[]))
    for entry in whole.entries:
        grown.entries.append(entry)
        grown.catch_up()
    for name in ("hooks", "calls", "about", "paths", "firings", "turns", "totals"):
        assert getattr(grown, name) == getattr(whole, name)


def test_a_background_hook_is_one_run_and_its_late_failure_counts():
    start = e.Fired(event="Stop", match=None, payload={}, summary="", runs=(HookRun("h", "background"),))
    end = replace(start, late=True, runs=(HookRun("h", "failed"),))
    totals = Index(replace(saved(), entries=[start, end])).totals
    assert (totals.runs, totals.failed_runs) == (1, 1)
