"""A trace, indexed as it grows, so that no key press has to read all of it."""

from bisect import bisect_left, bisect_right
from collections import Counter, defaultdict
from collections.abc import Sequence
from pathlib import Path
from typing import Literal, TypeVar

from msgspec import Struct

from screens.app.model.beats import Beats
from screens.app.model.context_meter import ContextMeter
from screens.story import Row, is_refusal, row_of
from simulator.analysis.diagnosis import Diagnoser, Finding
from simulator.analysis.diagnosis.diagnoser import distinct
from simulator.errors import InputError
from simulator.trace import entries as e
from simulator.trace.hooks import Hook
from simulator.trace.trace import ScriptLine, Trace
from simulator.wording import count

E = TypeVar("E", bound=e.Entry)
Topic = tuple[Literal["event", "tool", "hook"], str]
# The rows that a step rests on. Any other is a consequence, and appears together with the row before it.
_STOPS = (e.Prompt, e.Reply, e.CallBegan, e.CallEnded, e.Answered, e.AgentBegan, e.Forgot)


class CallRecord(Struct):
    began: int
    ended: int | None = None
    events: list[int] = []
    is_refused: bool = False


class Recording:
    """Every list of numbers here holds indexes of entries, in order."""

    def __init__(self, trace: Trace) -> None:
        self.trace, self.entries = trace, trace.entries
        self.set_script(trace.script)
        self.rows: list[Row | None] = []
        self.beats, self.context = Beats(), ContextMeter()
        self.hooks: dict[str, Hook] = {}
        self.calls: dict[str, CallRecord] = {}
        self.agent_starts: dict[str, int] = {}
        self.agent_of_call: dict[str, int] = {}  # the start of the subagent that a call launched
        self.findings: dict[int, list[Finding]] = {}
        self.findings_of_hook: dict[str, list[Finding]] = defaultdict(list)  # that its configuration alone shows
        self.about: dict[Topic, list[int]] = defaultdict(list)
        self.stops: list[int] = []
        self.turns: list[int] = []
        self.firings: list[int] = []  # events where hooks ran
        self.denials: list[int] = []
        self.problems: list[int] = []
        self.verdicts: Counter[str] = Counter()
        self.checks: Counter[bool] = Counter()  # by whether they held
        self._of_kind: dict[type, list[int]] = defaultdict(list)
        self._lineage: dict[str | None, tuple[str, ...]] = {}
        self._firsts: dict[tuple[object, ...], Finding] = {}
        self._hinted: set[tuple[object, ...]] = set()
        self._diagnoser = Diagnoser(trace)
        self.catch_up()

    def __len__(self) -> int:
        return len(self.rows)

    def catch_up(self) -> None:
        for index in range(len(self.rows), len(self.entries)):
            entry = self.entries[index]
            self.rows.append(self._row(entry))
            self._of_kind[type(entry)].append(index)
            self.beats.see(index, entry)
            self.context.see(index, entry)
            self._index(index, entry)
            self._diagnose(index, entry)

    def set_script(self, script: Sequence[ScriptLine]) -> None:
        self.script = script
        self._script_numbers = {line.path: number for number, line in enumerate(script)}

    def script_number_at(self, index: int) -> int:
        """Which of the script's lines the entry belongs to; -1 before the first."""
        for number in range(self.beats.number_at(index), 0, -1):
            beat = self.beats.all[number]
            paths = [getattr(self.entries[beat.subject], "path", "")] * (beat.subject <= index) + [beat.path]
            for path in (*paths, f"{beat.path}.tools.0"):
                if path in self._script_numbers:
                    return self._script_numbers[path]
        return -1

    def latest(self, kind: type[E], at: int) -> E | None:
        index = at_or_before(self._of_kind[kind], at)
        entry = None if index is None else self.entries[index]
        return entry if isinstance(entry, kind) else None

    def all_findings(self) -> list[Finding]:
        """Each once, the worst first."""
        return distinct(self._firsts.values())

    def agents_around(self, index: int) -> tuple[str, ...]:
        """The subagents that the entry is inside, outermost first."""
        entry = self.entries[index]
        lineage = self._lineage.get(entry.agent_id, ())
        return lineage[:-1] if isinstance(entry, e.AgentBegan) else lineage

    def call_at(self, index: int) -> CallRecord | None:
        return self.calls.get(self.entries[index].call_id or "")

    def last_row(self, before: int | None = None) -> int:
        return next((index for index in reversed(range(before or len(self))) if self.rows[index]), 0)

    def most_telling(self, span: range) -> int:
        """The row in it that a person would want to see first."""
        for indexes in (self.denials, self.problems, self.firings, self.stops):
            if found := within(indexes, span):
                return found[0]
        return self.last_row(span.stop)

    def _row(self, entry: e.Entry) -> Row | None:
        row = row_of(entry, self.trace.workspace)
        if row is None and isinstance(entry, e.Configured):
            live = [hook for hook in entry.hooks if not hook.off]
            events = count(len({hook.event for hook in live}), "event")
            text = f"{count(len(live), 'hook')} on {events}" if live else "no hook can run"
            return Row("≡", "settings", text if entry.hooks else "no hooks", "quiet", "hooksim")
        return row

    def _index(self, index: int, entry: e.Entry) -> None:
        call, row = self.call_at(index), self.rows[index]
        if isinstance(entry, _STOPS) or not index or (isinstance(entry, e.Fired) and (entry.runs or entry.skipped)):
            self.stops.append(index)
        if is_refusal(entry) and not (call and call.is_refused):
            self.denials.append(index)
            if call:
                call.is_refused = True
        if row and row.seen == "hooksim" and row.tone in ("warning", "bad") and not is_refusal(entry):
            self.problems.append(index)
        match entry:
            case e.Fired():
                self._index_event(index, entry, call)
            case e.CallBegan():
                self.calls[entry.call_id or ""] = CallRecord(index)
                self.about["tool", entry.tool].append(index)
            case e.CallEnded() if call:
                call.ended = index
                self.verdicts[entry.verdict] += 1
            case e.Checked():
                self.checks[entry.passed] += 1
            case e.Prompt():
                self.turns.append(index)
            case e.Configured():
                self.hooks |= {hook.id: hook for hook in entry.hooks}
            case e.AgentBegan(agent_id=str(agent)):
                self.agent_starts[agent] = self.agent_of_call[entry.call_id or agent] = index
                self._lineage[agent] = (*(self.agents_around(call.began) if call else ()), agent)

    def _index_event(self, index: int, event: e.Fired, call: CallRecord | None) -> None:
        self.about["event", event.event].append(index)
        if event.runs:
            self.firings.append(index)
        for run in event.runs:
            self.about["hook", run.hook].append(index)
        if call:
            call.events.append(index)

    def _diagnose(self, index: int, entry: e.Entry) -> None:
        """A guess from a script's text is shown beside one event, where the hook's input is at hand."""
        findings = self._diagnoser.see(index)
        if isinstance(entry, e.Configured):
            for finding in findings:
                self.findings_of_hook[finding.hook or ""].append(finding)
        elif isinstance(entry, e.Fired):
            starting = (run.hook for run in entry.runs if self.about["hook", run.hook][0] == index)
            hints = (each for hook in starting for each in self.findings_of_hook[hook] if each.severity == "hint")
            findings = [each for each in distinct([*findings, *hints]) if _gist(each) not in self._hinted]
            self._hinted.update(_gist(each) for each in findings if each.severity == "hint")
        for finding in findings:
            self._firsts.setdefault(_gist(finding), finding)
        if findings:
            self.findings[index] = findings
            self.problems += [index] * (self.problems[-1:] != [index])


def _gist(finding: Finding) -> tuple[object, ...]:
    return finding.name, finding.hook, finding.location, finding.severity


def check_whole(trace: Trace, file: Path) -> None:
    """A trace that has been edited by hand may lack what its entries refer to. Raises InputError."""
    known = trace.hooks()
    if not trace.entries:
        raise InputError("this trace has no entries", file)
    for index, entry in enumerate(trace.entries):
        if isinstance(entry, e.Fired) and any(hook not in known for hook in hooks_of(entry)):
            raise InputError(f"this trace is damaged at entries.{index}: it names a hook that is not configured", file)
        if isinstance(entry, e.CallEnded) and not entry.chain:
            raise InputError(f"this trace is damaged at entries.{index}: nothing decided this call", file)


def hooks_of(event: e.Fired) -> list[str]:
    return [*(run.hook for run in event.runs), *(skip.hook for skip in event.skipped)]


def after(indexes: Sequence[int], index: int) -> int | None:
    place = bisect_right(indexes, index)
    return indexes[place] if place < len(indexes) else None


def at_or_before(indexes: Sequence[int], index: int) -> int | None:
    place = bisect_right(indexes, index)
    return indexes[place - 1] if place else None


def within(indexes: Sequence[int], span: range) -> Sequence[int]:
    return indexes[bisect_left(indexes, span.start) : bisect_left(indexes, span.stop)]
