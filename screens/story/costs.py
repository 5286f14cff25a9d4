"""The table of what each hook costs, and the sentences under it. The app and the terminal reports share both."""

from collections.abc import Callable, Iterator, Sequence
from datetime import date, timedelta
from typing import NamedTuple

from rich.cells import cell_len, set_cell_size

from screens.story.rows import Tone
from screens.text import duration, some_of, visible
from simulator.analysis.costs import HookCost
from simulator.common.events import GUARD_EVENTS
from simulator.common.wording import count, listing
from simulator.trace.hooks import Hook

Cells = list[tuple[str, Tone]]
BAR_WIDTH, DAYS = 12, 14
_HEIGHTS = "▁▂▃▄▅▆▇"  # a full block would run into the row above
_SHORTEST_NAME, _LONGEST_NAME = 16, 40


class _Column(NamedTuple):
    title: str
    text: Callable[[HookCost], str]
    tone: Tone = "plain"
    is_a_figure: bool = True


def time_text(milliseconds: int | None) -> str:
    if milliseconds is None:
        return "–"
    return duration(milliseconds / 1000) if milliseconds < 100_000 else f"{milliseconds / 60_000:,.1f} min"


def context_text(characters: int, tokens: int) -> str:
    return f"{characters:,} chars, ~{tokens:,} tok" if characters else "·"


def name_of(cost: HookCost, others: Sequence[HookCost], width: int = _LONGEST_NAME) -> str:
    """A command loses its middle, since its arguments often tell it from the others."""
    is_shared = any(other is not cost and (other.name, other.event) == (cost.name, cost.event) for other in others)
    name = " ".join(visible(cost.command if is_shared else cost.name).split())
    if cell_len(name) <= width:
        return name
    if name.endswith("…"):  # its end is gone already
        return set_cell_size(name, width - 1) + "…"
    return set_cell_size(f"{name[: width // 3]}…{name[width // 3 + 1 - width :]}", width)


class CostTable:
    """Where it is too wide, it drops the columns that matter least; or, if it `stacks`, gives each name a line."""

    def __init__(self, costs: Sequence[HookCost], width: int, has_charts: bool = False, stacks: bool = False) -> None:
        self._costs = costs
        columns, least_first = _columns(costs, has_charts)
        longest = min(max([4, *(cell_len(name_of(cost, costs)) for cost in costs)]), _LONGEST_NAME)
        self._widths = {each.title: max([len(each.title), *(len(each.text(c)) for c in costs)]) for each in columns}

        def room() -> int:
            return width - sum(self._widths[column.title] + 2 for column in columns)

        self._is_stacked = stacks and room() < min(longest, _SHORTEST_NAME)
        for title in ["Event"] if self._is_stacked else least_first:
            if room() < min(longest, _SHORTEST_NAME):
                columns = [column for column in columns if column.title != title]
        self._columns, self._name_width = columns, max(min(longest, room()), 4)

    def header(self) -> Cells:
        name = "" if self._is_stacked else set_cell_size("Hook", self._name_width)
        return [(name, "quiet"), *((self._padded(column, column.title.strip()), "quiet") for column in self._columns)]

    def lines_of(self, cost: HookCost) -> list[Cells]:
        figures: Cells = []
        for column in self._columns:
            text = column.text(cost)
            figures.append((self._padded(column, text), "quiet" if text in "·–" else column.tone))
        if self._is_stacked:
            return [[(name_of(cost, self._costs), "tool"), (f"  {visible(cost.event)}", "quiet")], figures]
        name = name_of(cost, self._costs, self._name_width)
        return [[(set_cell_size(name, self._name_width), "tool"), *figures]]

    def lines(self) -> list[Cells]:
        return [self.header(), *(line for cost in self._costs for line in self.lines_of(cost))]

    def _padded(self, column: _Column, text: str) -> str:
        width = self._widths[column.title]
        return "  " + (text.rjust(width) if column.is_a_figure else text.ljust(width))


def remarks_on(costs: Sequence[HookCost], never_seen: Sequence[Hook] = ()) -> Iterator[tuple[str, Tone]]:
    waited = sum(cost.waited_ms for cost in costs)
    if waited and (most := max(costs, key=lambda cost: cost.waited_ms)):
        share = f"{time_text(most.waited_ms)} of the {time_text(waited)} waited for hooks"
        yield f"Costs most: {name_of(most, costs)} on {most.event}, with {share}.", "plain"
    if any(cost.percentile(0.5) and not cost.waited_ms for cost in costs):
        yield (
            "Waited counts only the slowest hook of each event, since they run at once, and none in the background.",
            "quiet",
        )
    if any(cost.refusals for cost in costs if cost.event in GUARD_EVENTS):
        yield "Context is the text that a hook added for Claude. The reason for a denied call is not counted.", "quiet"
    if failing := [cost for cost in costs if cost.failures or cost.timeouts]:
        names = [f"{name_of(cost, costs)} on {visible(cost.event)} ({_trouble_of(cost)})" for cost in failing]
        yield f"Failing: {', '.join(some_of(names))}.", "warning"
    if any(cost.hidden_failures for cost in costs):
        yield "A run that crashed or lacked a program counts as failed here, even if it exited 0 or 2.", "quiet"
    if never_seen:
        names = [f"{visible(hook.name)} on {visible(hook.event)}" for hook in never_seen]
        has_unnamed = {hook.event for hook in never_seen} & {cost.event for cost in costs if not cost.command}
        doubt = " The unnamed hook of the same event may be one of these." if has_unnamed else ""
        yield f"Never seen{' by name' if doubt else ''}: {', '.join(some_of(names))}.{doubt}", "plain"


def on_lower_bounds(sessions: int, logged: int) -> str:
    unlogged = f"{sessions - logged:,} of these sessions" if logged else "these sessions"
    unlogged = "this session" if sessions == 1 else unlogged
    return (
        f"≥ means “at least”. A transcript omits most silent hooks, and there is no debug log of {unlogged}. So the "
        "real counts and waits may be higher, and a hook that was never seen may have run. To record every run, "
        "start Claude Code with `claude --debug`."
    )


def _trouble_of(cost: HookCost) -> str:
    numbers = {"failure": cost.failures, "timeout": cost.timeouts}
    return listing(count(number, noun) for noun, number in numbers.items() if number)


def _columns(costs: Sequence[HookCost], has_charts: bool) -> tuple[list[_Column], list[str]]:
    """With their titles in the order in which they are dropped."""
    most = max((cost.waited_ms for cost in costs), default=0)
    days = days_of(costs)
    columns = [
        _Column("Event", lambda cost: visible(cost.event), "quiet", False),
        _Column("Runs", lambda cost: f"{'≥' if cost.is_lower_bound else ''}{cost.runs:,}"),
        _Column("Refused", lambda cost: _number(cost.refusals), "bad"),
        _Column("Failed", lambda cost: _number(cost.failures), "warning"),
        _Column("Timeouts", lambda cost: _number(cost.timeouts), "warning"),
        _Column("Median", lambda cost: time_text(cost.percentile(0.5))),
        _Column("95th", lambda cost: time_text(cost.percentile(0.95))),
        _Column("Waited", lambda cost: time_text(cost.waited_ms if cost.times else None)),
    ]
    if has_charts and most:
        columns.append(_Column(" ", lambda cost: _bar(cost.waited_ms / most), "context", False))
    columns.append(_Column("Context", lambda cost: context_text(cost.context_characters, cost.context_tokens)))
    if has_charts and len(days) > 1:
        columns.append(_Column("Runs by day", lambda cost: sparkline(cost, days), "good", False))
    unused = [each.title for each in columns if all(each.text(cost) == "·" for cost in costs)]
    least = [*unused, "95th", "Context", "Median", "Runs by day"]
    names = [cost.name for cost in costs if cost.command]
    if len(set(names)) < len(names):  # only the event tells those rows apart
        return columns, [*least, " ", "Timeouts", "Failed", "Refused", "Event"]
    return columns, [*least, "Event", " ", "Timeouts", "Failed", "Refused"]


def _number(number: int) -> str:
    return f"{number:,}" if number else "·"


def _bar(share: float) -> str:
    """A line, since blocks in rows that touch would run into one."""
    whole, half = divmod(round(share * BAR_WIDTH * 2), 2)
    return "━" * whole + ("╸" if half else "")


def days_of(costs: Sequence[HookCost]) -> list[str]:
    """Up to the last on which a hook ran."""
    known = sorted({day for cost in costs for day in cost.runs_by_day if len(day) == len("2026-01-01")})
    if not known:
        return []
    first, last = date.fromisoformat(known[0]), date.fromisoformat(known[-1])
    return [str(last - timedelta(back)) for back in reversed(range(min((last - first).days + 1, DAYS)))]


def sparkline(cost: HookCost, days: Sequence[str]) -> str:
    runs = [cost.runs_by_day[day] for day in days]
    return "".join(_HEIGHTS[(number * len(_HEIGHTS) - 1) // max(runs)] if number else " " for number in runs)
