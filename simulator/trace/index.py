"""The one index of a trace: its hooks, calls, subagents, steps and totals.

It reads each entry once, as the trace grows, so that no question has to read all of them again.
"""

from bisect import bisect_left, bisect_right
from collections import Counter, defaultdict
from collections.abc import Sequence
from typing import Literal, TypeVar

from msgspec import Struct, field

from simulator.trace import entries as e
from simulator.trace.beats import Beats
from simulator.trace.hooks import Hook, HookRun
from simulator.trace.trace import Trace

E = TypeVar("E", bound=e.Entry)
Topic = tuple[Literal["event", "tool", "hook", "inferred"], str]


class CallRecord(Struct):
    began: int
    start: e.CallBegan  # the entry there
    ended: int | None = None
    end: e.CallEnded | None = None
    events: list[int] = []


class Totals(Struct):
    verdicts: Counter[e.Verdict] = field(default_factory=Counter)  # of calls
    refused_calls: int = 0
    runs: int = 0  # a background hook's start and end are one
    failed_runs: int = 0
    checks: Counter[bool] = field(default_factory=Counter)  # by whether they held


class Index:
    """An entry is named by its index in the trace, and every list of numbers here is in order."""

    def __init__(self, trace: Trace) -> None:
        self.trace, self.entries = trace, trace.entries
        self.hooks: dict[str, Hook] = {}
        self.calls: dict[str, CallRecord] = {}
        self.agent_starts: dict[str, int] = {}
        self.agent_of_call: dict[str, int] = {}  # the start of the subagent that a call launched
        self.about: dict[Topic, list[int]] = defaultdict(list)  # an event's firings, a tool's calls, a hook's runs
        self.of_kind: dict[type, list[int]] = defaultdict(list)
        self.turns = self.of_kind[e.Prompt]
        self.firings: list[int] = []  # events where hooks ran
        self.paths: list[str] = []  # for each entry, the step or call that it is part of; empty before the first
        self.beats, self.totals = Beats(), Totals()
        self._lineage: dict[str | None, tuple[str, ...]] = {}
        self._path_of_call: dict[str | None, str] = {}
        self._path_of_agent: dict[str | None, str] = {None: ""}
        self.catch_up()

    def __len__(self) -> int:
        return len(self.paths)

    def catch_up(self) -> None:
        for index in range(len(self), len(self.entries)):
            self._see(index, self.entries[index])

    def latest(self, kind: type[E], at: int) -> E | None:
        index = at_or_before(self.of_kind[kind], at)
        entry = None if index is None else self.entries[index]
        return entry if isinstance(entry, kind) else None

    def agents_around(self, index: int) -> tuple[str, ...]:
        """The subagents that the entry is inside, outermost first."""
        entry = self.entries[index]
        lineage = self._lineage.get(entry.agent_id, ())
        return lineage[:-1] if isinstance(entry, e.AgentBegan) else lineage

    def rivals_over(self, at: int) -> list[HookRun]:
        """The guards that raced to decide the call that this entry is part of."""
        call = self.call_at(at)
        events = self.events_of(call).values() if call else ()
        return next((event.rivals for event in events if event.event == "PreToolUse"), [])

    def call_at(self, index: int) -> CallRecord | None:
        return self.calls.get(self.entries[index].call_id or "")

    def events_of(self, call: CallRecord) -> dict[int, e.Fired]:
        return {at: event for at in call.events if isinstance(event := self.entries[at], e.Fired)}

    def _see(self, index: int, entry: e.Entry) -> None:
        call = self.call_at(index)
        match entry:
            case e.Fired():
                self._see_event(index, entry, call)
            case e.StepBegan() if entry.path:
                self._path_of_agent[entry.agent_id] = entry.path
            case e.CallBegan():
                self.calls[entry.call_id or ""] = CallRecord(index, entry)
                self.about["tool", entry.tool].append(index)
                self._path_of_call[entry.call_id] = entry.path
            case e.CallEnded() if call:
                call.ended, call.end = index, entry
                self.totals.verdicts[entry.verdict] += 1
                self.totals.refused_calls += entry.is_refusal
            case e.Checked():
                self.totals.checks[entry.passed] += 1
            case e.Configured():
                self.hooks |= {hook.id: hook for hook in entry.hooks}
            case e.Discovered():
                self.hooks[entry.hook.id] = entry.hook
            case e.AgentBegan(agent_id=str(agent)):
                self.agent_starts[agent] = self.agent_of_call[entry.call_id or agent] = index
                self._lineage[agent] = (*(self.agents_around(call.began) if call else ()), agent)
                self._path_of_agent[agent] = self._path_of(entry)
        self.paths.append(self._path_of(entry))
        self.of_kind[type(entry)].append(index)
        self.beats.see(index, entry)

    def _path_of(self, entry: e.Entry) -> str:
        own = self._path_of_call.get(entry.call_id) or self._path_of_agent.get(entry.agent_id)
        return own or self._path_of_agent[None]

    def _see_event(self, index: int, event: e.Fired, call: CallRecord | None) -> None:
        self.about["event", event.event].append(index)
        for hook in event.inferred:
            self.about["inferred", hook].append(index)
        if call:
            call.events.append(index)
        if event.runs:
            self.firings.append(index)
        for run in event.runs:
            self.about["hook", run.hook].append(index)
            self.totals.runs += not event.late
            self.totals.failed_runs += run.has_failed


def after(indexes: Sequence[int], index: int) -> int | None:
    place = bisect_right(indexes, index)
    return indexes[place] if place < len(indexes) else None


def at_or_before(indexes: Sequence[int], index: int) -> int | None:
    place = bisect_right(indexes, index)
    return indexes[place - 1] if place else None


def within(indexes: Sequence[int], span: range) -> Sequence[int]:
    return indexes[bisect_left(indexes, span.start) : bisect_left(indexes, span.stop)]
