"""Which columns the table of costs keeps when it has little room."""

from collections import Counter

from screens.story.costs import CostTable
from simulator.analysis.costs import HookCost


def table(width, *hooks):
    costs = [
        HookCost(name=name, command=name, event=event, runs=3, failures=1, waited_ms=90, times=Counter({30: 3}))
        for name, event in hooks
    ]
    return "\n".join("".join(text for text, _ in line) for line in CostTable(costs, width, has_charts=True).lines())


def test_the_bar_gives_way_before_the_failures_do():
    assert "━" in table(120, ("format.sh", "PostToolUse"))
    narrow = table(40, ("format.sh", "PostToolUse"))
    assert "Failed" in narrow and "━" not in narrow


def test_the_event_stays_where_only_it_tells_two_rows_apart():
    assert "Stop" not in table(56, ("log.sh", "PostToolUse"), ("notify.sh", "Stop"))
    assert "Stop" in table(56, ("log.sh", "PostToolUse"), ("log.sh", "Stop"))
