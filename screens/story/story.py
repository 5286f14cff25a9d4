"""A trace's index, with what the views add to it: rows, findings, and the places that a step or a jump rests on."""

from collections import defaultdict

from screens.story.context_meter import ContextMeter
from screens.story.rows import Row, row_of
from simulator.analysis.diagnosis import Diagnoser, Finding
from simulator.analysis.diagnosis.diagnoser import distinct
from simulator.common.wording import count
from simulator.trace import entries as e
from simulator.trace.index import Index, within
from simulator.trace.trace import Trace

# The rows that a step rests on. Any other is a consequence, and appears together with the row before it.
_STOPS = (e.Prompt, e.Reply, e.CallBegan, e.CallEnded, e.Answered, e.AgentBegan, e.Forgot)


class Story(Index):
    def __init__(self, trace: Trace) -> None:
        self.rows: list[Row | None] = []
        self.context = ContextMeter()
        self.findings: dict[int, list[Finding]] = {}
        self.findings_of_hook: dict[str, list[Finding]] = defaultdict(list)  # that its configuration alone shows
        self.stops: list[int] = []
        self.denials: list[int] = []
        self.problems: list[int] = []
        self._refused_calls: set[str] = set()
        self._firsts: dict[tuple[object, ...], Finding] = {}
        self._hinted: set[tuple[object, ...]] = set()
        self._diagnoser = Diagnoser(trace)
        super().__init__(trace)

    def all_findings(self) -> list[Finding]:
        """Each once, the worst first."""
        return distinct(self._firsts.values())

    def last_row(self, before: int | None = None) -> int:
        return next((index for index in reversed(range(before or len(self))) if self.rows[index]), 0)

    def most_telling(self, span: range) -> int:
        """The row in it that a person would want to see first."""
        for indexes in (self.denials, self.problems, self.firings, self.stops):
            if found := within(indexes, span):
                return found[0]
        return self.last_row(span.stop)

    def _row(self, entry: e.Entry) -> Row | None:
        row = row_of(entry, self.trace.workspace, self.hooks)
        if row is None and isinstance(entry, e.Configured):
            live = [hook for hook in entry.hooks if not hook.off]
            events = count(len({hook.event for hook in live}), "event")
            text = f"{count(len(live), 'hook')} on {events}" if live else "no hook can run"
            return Row("≡", "settings", text if entry.hooks else "no hooks", "quiet", "hooksim")
        return row

    def _see(self, index: int, entry: e.Entry) -> None:
        super()._see(index, entry)
        self.rows.append(row := self._row(entry))
        self.context.see(index, entry)
        if isinstance(entry, _STOPS) or not index or (isinstance(entry, e.Fired) and (entry.runs or entry.skipped)):
            self.stops.append(index)
        if entry.is_refusal:
            if entry.call_id not in self._refused_calls:
                self.denials.append(index)
            if entry.call_id:
                self._refused_calls.add(entry.call_id)
        elif row and row.seen == "hooksim" and row.tone in ("warning", "bad"):
            self.problems.append(index)
        self._diagnose(index, entry)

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
            if self.problems[-1:] != [index]:
                self.problems.append(index)


def _gist(finding: Finding) -> tuple[object, ...]:
    return finding.name, finding.hook, finding.location, finding.severity
