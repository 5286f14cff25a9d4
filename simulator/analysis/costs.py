"""What each hook has cost and done, over one trace or many: runs, refusals, failures, time and context."""

import math
import time
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from msgspec import Struct, field

from simulator.common.events import EVENTS
from simulator.common.javascript import Json
from simulator.scenario.checking.breakage import breakage_of
from simulator.trace import entries as e
from simulator.trace.hooks import Decision, Hook, HookRun, RunStatus
from simulator.trace.index import Index
from simulator.trace.secrets import MASK

CHARACTERS_PER_TOKEN = 4
_HOOK_FAILED = ("failed", "not started")


class CountedRun(NamedTuple):
    hook: Hook
    status: RunStatus
    refuses: bool
    milliseconds: int | None  # None where it is not recorded
    is_late: bool = False
    hides_a_failure: bool = False  # it crashed or lacked a program, and yet exited 0 or 2

    @property
    def badness(self) -> tuple[bool, int]:
        """The worst run is one that failed or timed out, and among equals the slowest."""
        return self.status in (*_HOOK_FAILED, "timed out"), self.milliseconds or 0


class HookCost(Struct):
    """Hooks with one command on one event count as one."""

    event: str
    command: str  # empty for runs that a record does not name
    name: str
    runs: int = 0
    refusals: int = 0
    failures: int = 0  # other than timeouts
    hidden_failures: int = 0  # those of them that the exit code does not show
    timeouts: int = 0
    times: Counter[int] = field(default_factory=Counter)  # how many runs took each number of milliseconds
    waited_ms: int = 0  # for which the session stood still because this was the last hook to finish
    context_characters: int = 0
    runs_by_day: Counter[str] = field(default_factory=Counter)
    worst: tuple[bool, int] = (False, -1)
    worst_in: str = ""  # the transcript that has that run
    is_lower_bound: bool = False

    @property
    def context_tokens(self) -> int:
        return math.ceil(self.context_characters / CHARACTERS_PER_TOKEN)

    def percentile(self, share: float) -> int | None:
        """By nearest rank, among the runs that have a time."""
        rank = math.ceil(self.times.total() * share)
        for milliseconds in sorted(self.times):
            if (rank := rank - self.times[milliseconds]) <= 0:
                return milliseconds
        return None

    def add(self, other: "HookCost") -> None:
        for name in ("runs", "refusals", "failures", "hidden_failures", "timeouts", "waited_ms", "context_characters"):
            setattr(self, name, getattr(self, name) + getattr(other, name))
        self.times.update(other.times)
        self.runs_by_day.update(other.runs_by_day)
        self.worst, self.worst_in = max((self.worst, self.worst_in), (other.worst, other.worst_in))


class Costs:
    def __init__(self, transcript: str = "", since: float = 0) -> None:
        """Firings before `since` are left out."""
        self.by_hook: dict[tuple[str, str], HookCost] = {}
        self._transcript, self._since = transcript, since
        self._waits: dict[tuple[str, str], list[tuple[float, int, HookCost]]] = defaultdict(list)

    @classmethod
    def of(cls, index: Index, since: float = 0) -> "Costs":
        costs, is_recent = cls(index.trace.record.transcript if index.trace.record else "", since), True
        for entry, path in zip(index.entries, index.paths, strict=False):
            if isinstance(entry, e.Fired):
                is_recent = not 0 < entry.time < since
                runs = [counted(entry, run, index.hooks[run.hook], index.trace.workspace) for run in entry.runs]
                costs.count(entry.event, runs, entry.time, path.rpartition(".tools.")[0] if entry.call_id else "")
            elif isinstance(entry, e.Context) and entry.hook in index.hooks and is_recent:
                costs.count_context(index.hooks[entry.hook], entry.words.content if entry.words else entry.text)
        costs.close()
        if index.trace.record:
            costs.mark_lower_bounds(bool(index.trace.record.debug_log), index.hooks.values())
        return costs

    @property
    def hooks(self) -> list[HookCost]:
        """The one that costs most first."""
        return sorted(self.by_hook.values(), key=lambda cost: (-cost.waited_ms, -cost.runs, cost.event, cost.command))

    def total(self, name: str) -> int:
        return sum(getattr(cost, name) for cost in self.by_hook.values())

    def count(self, event: str, runs: Sequence[CountedRun], started: float = 0, batch: str = "") -> None:
        """One firing. Those of one `batch` of calls may have overlapped."""
        if 0 < started < self._since:
            return
        day = time.strftime("%Y-%m-%d", time.localtime(started)) if started else ""
        for run in runs:
            cost = self._cost_of(run.hook)
            # The start of a background hook has been counted, if it is known.
            if not run.is_late or run.hook.is_unnamed:
                cost.runs += 1
                cost.runs_by_day[day] += 1
            cost.refusals += run.refuses
            cost.failures += run.status in _HOOK_FAILED
            cost.hidden_failures += run.hides_a_failure
            cost.timeouts += run.status == "timed out"
            if run.milliseconds is not None:
                cost.times[run.milliseconds] += 1
            if run.badness > cost.worst:
                cost.worst, cost.worst_in = run.badness, self._transcript
        if awaited := [run for run in runs if run.milliseconds and not run.is_late]:
            slowest = max(awaited, key=lambda run: run.milliseconds or 0)
            cost, milliseconds = self._cost_of(slowest.hook), slowest.milliseconds or 0
            if batch and started:
                self._waits[event, batch].append((started * 1000, milliseconds, cost))
            else:
                cost.waited_ms += milliseconds

    def count_context(self, hook: Hook, text: str) -> None:
        self._cost_of(hook).context_characters += len(text)

    def close(self) -> None:
        """Settles the waits of calls that ran at once, so that no moment counts twice."""
        for waits in self._waits.values():
            until = 0.0
            for start, milliseconds, cost in sorted(waits, key=lambda wait: wait[:2]):
                cost.waited_ms += round(max(start + milliseconds - max(start, until), 0))
                until = max(until, start + milliseconds)
        self._waits.clear()

    def add(self, costs: Iterable[HookCost]) -> None:
        for other in costs:
            empty = HookCost(other.event, other.command, other.name)
            self.by_hook.setdefault((other.event, other.command), empty).add(other)

    def mark_lower_bounds(self, is_logged: bool, hooks: Iterable[Hook]) -> None:
        """For real sessions. A transcript lists every Stop hook, and a debug log every command."""
        others = {(hook.event, hook.text) for hook in hooks if hook.type != "command"}
        for key, cost in self.by_hook.items():
            is_whole = cost.event == "Stop" or (is_logged and key not in others)
            cost.is_lower_bound = not (is_whole and cost.command)

    def never_seen(self, hooks: Iterable[Hook]) -> list[Hook]:
        unseen = {(hook.event, hook.text): hook for hook in hooks if not hook.off and hook.source != "record"}
        return [hook for key, hook in unseen.items() if key not in self.by_hook]

    def _cost_of(self, hook: Hook) -> HookCost:
        key = hook.event, hook.text
        if key not in self.by_hook:
            self.by_hook[key] = HookCost(hook.event, hook.text, hook.name)
        return self.by_hook[key]


def counted(event: e.Fired, run: HookRun, hook: Hook, workspace: str) -> CountedRun:
    milliseconds = round(run.seconds * 1000) if run.is_timed and run.status != "background" else None
    is_refusal = not event.late and refuses(event.event, run.decision, run.specific)
    status = "unknown" if run.cause == "contained" else run.status  # it might well have worked
    # A crash may exit 0 or 2. Of a real session, only what Claude Code recorded as a failure counts.
    is_hidden = status in ("ok", "blocked") and not (run.seen_in or run.broke_by_containment)
    is_hidden = is_hidden and bool(breakage_of(hook, run, workspace))
    return CountedRun(hook, "failed" if is_hidden else status, is_refusal, milliseconds, event.late, is_hidden)


def refuses(event: str, decision: Decision | None, specific: Json) -> bool:
    """Whether a run said no where a no can count."""
    answer = specific.get("decision")
    if event == "PermissionRequest":
        return isinstance(answer, dict) and answer.get("behavior") == "deny"
    return decision == "block" and event in EVENTS and EVENTS[event].block.counts


def worst_entry(index: Index, cost: HookCost) -> int | None:
    """The event at which this hook had its worst run in this trace."""
    found = (
        (counted(event, run, hook, index.trace.workspace).badness, -at)
        for at in index.firings
        if isinstance(event := index.entries[at], e.Fired)
        for run in event.runs
        if (hook := index.hooks[run.hook]).event == cost.event
        if cost.command == hook.text or (MASK in cost.command and cost.command == index.trace.secrets.mask(hook.text))
    )
    worst = max(found, default=None)
    return None if worst is None else -worst[1]
