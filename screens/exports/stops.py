"""A trace as both exports tell it: the story's rows, in the groups that a reader steps through."""

import json
from collections import Counter
from typing import Any

from msgspec import Struct

from screens.story import Row, has_failed, is_refusal, row_of
from screens.text import duration, visible
from simulator.trace import entries as e
from simulator.trace.hooks import Hook, HookRun
from simulator.trace.trace import Trace
from simulator.wording import clip, count

MAX_TEXT = 20_000
_OPENERS = (e.Prompt, e.Reply, e.CallBegan, e.CallEnded, e.Fired, e.Forgot, e.AgentBegan, e.Configured)


class Stop(Struct):
    """An entry, with what followed from it."""

    entry: e.Entry
    depth: int  # how many subagents deep
    caption: str  # of the step or call that it is part of
    rows: list[tuple[Row, e.Entry]] = []

    @property
    def row(self) -> Row:
        return self.rows[0][0]

    @property
    def is_idle(self) -> bool:
        """An event at which no hook ran, and none was lost."""
        return isinstance(self.entry, e.Fired) and self.row.tone == "quiet"


def stops_of(trace: Trace) -> list[Stop]:
    stops: list[Stop] = []
    depths: dict[str | None, int] = {None: 0}
    of_call: dict[str | None, str] = {}
    caption, running, hooks = "", 0, trace.hooks()
    for entry in trace.entries:
        if isinstance(entry, e.StepBegan):
            caption = entry.caption
        elif isinstance(entry, e.CallBegan):
            of_call[entry.call_id] = entry.caption
        elif isinstance(entry, e.AgentBegan):
            depths[entry.agent_id] = running = running + 1
        elif isinstance(entry, e.AgentEnded):
            running -= 1
        row = row_of(entry, trace.workspace, hooks)
        if row is None and isinstance(entry, e.StepBegan) and entry.caption:
            row = Row("»", "", visible(entry.caption), "context", "hooksim")
        if row is None:
            continue
        is_apart = isinstance(entry, e.StepBegan) or (
            isinstance(entry, e.Context) and entry.form == "prompt" and entry.agent_id
        )
        if not stops or isinstance(entry, _OPENERS) or is_apart or stops[-1].is_idle:
            stops.append(Stop(entry, depths.get(entry.agent_id, 0), of_call.get(entry.call_id) or caption))
        stops[-1].rows.append((row, entry))
    return stops


def tally(trace: Trace) -> list[tuple[str, str]]:
    """The session in figures, each with its tone."""
    calls, runs = trace.of(e.CallEnded), [run for event in trace.of(e.Fired) if not event.late for run in event.runs]
    notable = Counter(
        {
            ("refused", "bad"): sum(map(is_refusal, calls)),
            ("asked", "warning"): sum(call.verdict == "asked" for call in calls),
        }
    )
    figures = [(count(len(calls), "call"), "plain"), *((f"{n} {word}", tone) for (word, tone), n in (+notable).items())]
    figures.append((count(len(runs), "hook run"), "plain"))
    if failed := sum(map(has_failed, runs)):
        figures.append((f"{failed} failed", "warning"))
    if checks := trace.of(e.Checked):
        held = f"{len(checks) - len(trace.failures())} of {count(len(checks), 'expectation')} held"
        figures.append((held, "bad" if trace.failures() else "good"))
    return figures


def facts_of(run: HookRun, hook: Hook) -> str:
    ending = run.failure or (run.status if run.exit_code is None else f"exit {run.exit_code}")
    return " · ".join([hook.source_label, ending, *["assumed verdict"] * run.assumed, duration(run.seconds)])


def why_it_ran(run: HookRun, hook: Hook, event: e.Fired) -> str:
    why = (
        f"Its matcher {hook.matcher} fits {event.match}"
        if hook.matcher and event.match
        else f"It runs at every {event.event}"
    )
    condition = hook.spec.get("if")
    return why + (f". {run.doubt}" if run.doubt else f", and the call meets {condition}" if condition else "")


def place_of(hook: Hook, trace: Trace) -> str:
    """Without the folders of the machine that it ran on."""
    place = str(hook.location)
    for folder, short in ((trace.project, ""), (trace.workspace, ""), (trace.home, "~/")):
        if folder and place.startswith(folder + "/"):
            return short + place.removeprefix(folder + "/")
    return place.rpartition("/")[2]


def pretty(value: Any) -> str:
    return clip(json.dumps(value, indent=2, ensure_ascii=False), MAX_TEXT)
