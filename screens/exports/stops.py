"""A trace as both exports tell it: the story's rows, in the groups that a reader steps through."""

import json
from typing import Any

from msgspec import Struct

from screens.story.rows import Row, row_of
from screens.text import visible
from simulator.common.systems import with_slashes
from simulator.common.wording import clip, count
from simulator.trace import entries as e
from simulator.trace.hooks import Hook
from simulator.trace.index import Index, Totals
from simulator.trace.trace import Trace

MAX_TEXT = 20_000
_OPENERS = (e.StepBegan, e.Prompt, e.Reply, e.CallBegan, e.CallEnded, e.Fired, e.Forgot, e.AgentBegan, e.Configured)


class Stop(Struct):
    """An entry, with what followed from it."""

    entry: e.Entry
    depth: int  # how many subagents deep
    caption: str  # of the step or call that it is part of
    rows: list[tuple[Row, e.Entry]] = []
    places: list[int] = []  # of those rows in the trace

    @property
    def row(self) -> Row:
        return self.rows[0][0]

    @property
    def is_idle(self) -> bool:
        """An event at which no hook ran, and none was lost."""
        return isinstance(self.entry, e.Fired) and self.row.tone == "quiet" and not self.entry.runs


def stops_of(index: Index) -> list[Stop]:
    stops: list[Stop] = []
    for at, entry in enumerate(index.entries):
        row = row_of(entry, index.trace.workspace, index.hooks)
        if row is None and isinstance(entry, e.StepBegan) and entry.caption:
            row = Row("»", "", visible(entry.caption), "context", "hooksim")
        if row is None:
            continue
        is_an_errand = isinstance(entry, e.Context) and entry.form == "prompt" and not entry.is_echo
        if not stops or isinstance(entry, _OPENERS) or is_an_errand or stops[-1].is_idle:
            depth = len(index.agents_around(at)) + (1 if isinstance(entry, e.AgentBegan) else 0)
            stops.append(Stop(entry, depth, _caption_at(index, at)))
        stops[-1].rows.append((row, entry))
        stops[-1].places.append(at)
    return stops


def _caption_at(index: Index, at: int) -> str:
    call, step = index.call_at(at), index.latest(e.StepBegan, at)
    return (call and call.start.caption) or (step.caption if step else "")


def tally(totals: Totals) -> list[tuple[str, str]]:
    """The session in figures, each with its tone."""
    figures = [(count(totals.verdicts.total(), "call"), "plain")]
    if denied := totals.verdicts["denied"]:
        figures.append((f"{denied} denied", "bad"))
    if asked := totals.verdicts["asked"]:
        turned_down = max(totals.refused_calls - denied, 0)
        figures.append((f"{asked} asked" + (f", and {turned_down} of those refused" if turned_down else ""), "warning"))
    figures.append((count(totals.runs, "hook run"), "plain"))
    if totals.failed_runs:
        figures.append((f"{totals.failed_runs} failed", "warning"))
    if checks := totals.checks:
        held = f"{checks[True]} of {count(checks.total(), 'expectation')} held"
        figures.append((held, "bad" if checks[False] else "good"))
    return figures


def place_of(hook: Hook, trace: Trace) -> str:
    """Without the folders of the machine that it ran on."""
    place = str(hook.place)
    for folder, short in ((trace.project, ""), (trace.workspace, ""), (trace.home, "~/")):
        if folder and place.startswith(folder + "/"):
            return short + place.removeprefix(folder + "/")
    return with_slashes(place).rpartition("/")[2]


def pretty(value: Any) -> str:
    return clip(json.dumps(value, indent=2, ensure_ascii=False), MAX_TEXT)
