"""A trace's index, with what the views add to it: rows, findings, and the places that a step or a jump rests on."""

from bisect import bisect_right, insort
from collections import defaultdict

from screens.story.context_meter import ContextMeter
from screens.story.folding import AFTER_THE_TOOL, Folding
from screens.story.rows import Row, row_of
from simulator.analysis.diagnosis import Diagnoser, Finding
from simulator.analysis.diagnosis.diagnoser import distinct
from simulator.analysis.diagnosis.mistakes.machines import OF_OTHER_SYSTEMS
from simulator.common.systems import relative
from simulator.common.wording import count
from simulator.configuration.document import as_object
from simulator.trace import entries as e
from simulator.trace.hooks import Hook
from simulator.trace.index import Index, after, within
from simulator.trace.trace import Trace

# The rows that a step rests on. Any other is a consequence, and appears together with the row before it.
_STOPS = (e.Prompt, e.Reply, e.CallBegan, e.CallEnded, e.Answered, e.AgentBegan, e.Forgot)


class Story(Index):
    def __init__(self, trace: Trace) -> None:
        self.rows: list[Row | None] = []
        self.context = ContextMeter()
        self.findings: dict[int, list[Finding]] = {}
        self.diagnosed: list[Finding] = []  # all that the diagnoser has said, repeats included
        self.new_findings: dict[int, list[Finding]] = {}  # where each first bites
        self.findings_of_hook: dict[str, list[Finding]] = defaultdict(list)  # that its configuration alone shows
        self.unplayed: dict[str, None] = {}  # as the trace's, without a search of its entries
        self.stops: list[int] = []
        self.denials: list[int] = []
        self.problems: list[int] = []
        self.folding = Folding(self)
        self.inside: dict[str, set[int]] = defaultdict(set)  # each subagent's rows
        self._occasions: dict[str, list[int]] = defaultdict(list)  # by event, less the ends of background hooks
        self._refusals: dict[str, list[int]] = defaultdict(list)  # likewise
        self._failures: dict[str, list[int]] = defaultdict(list)  # likewise
        self._marked: set[tuple[object, ...]] = set()
        self._refused_calls: set[str] = set()
        self._firsts: dict[tuple[object, ...], Finding] = {}
        self._hinted: set[tuple[object, ...]] = set()
        self._diagnoser = Diagnoser(trace)
        super().__init__(trace)

    def all_findings(self) -> list[Finding]:
        """Each once, the worst first."""
        return distinct(self._firsts.values())

    def only_on_record(self) -> list[Hook]:
        """The hooks of a real session that today's settings do not have."""
        return [hook for hook in self.hooks.values() if hook.source == "record"]

    def horizon_of(self, index: int) -> int:
        """The last entry that has happened at this one: a row's consequences appear with it."""
        return (after(self.stops, index) or len(self)) - 1

    def with_row_of(self, position: int, rows: list[int], is_calm: bool) -> list[int]:
        """A folded row comes out while the cursor is on it. The list is changed."""
        index = self.folding.teller.get(position, position)
        if is_calm and index in self.folding.folded and not within(rows, range(index, index + 1)):
            insort(rows, index)
        return rows

    def figures_of(self, event: str, until: int) -> list[int]:
        """How often it has fired, been refused, and had a hook fail."""
        return [
            bisect_right(lists.get(event, ()), until) for lists in (self._occasions, self._refusals, self._failures)
        ]

    def last_time(self, event: str, until: int) -> tuple[bool, bool]:
        """Whether its latest firing was refused, and whether a hook failed there."""
        fired, refused, failed = self.figures_of(event, until)
        _, refused_before, failed_before = (
            self.figures_of(event, self._occasions[event][fired - 1] - 1) if fired else (0, 0, 0)
        )
        return refused > refused_before, failed > failed_before

    def with_own_paths(self, text: str) -> str:
        """As they are from the project's folder, and not in its throwaway copy."""
        return relative(text, self.trace.workspace)

    def last_row(self, before: int | None = None) -> int:
        earlier = (index for index in reversed(range(before or len(self))) if self.rows[index])
        return next((index for index in earlier if self._is_in_sight(index)), 0)

    def most_telling(self, span: range) -> int:
        """The row in it that a person would want to see first."""
        for indexes in (self.denials, self.problems, self.firings, self.stops):
            if found := within(indexes, span):
                return found[0]
        return self.last_row(span.stop)

    def _is_in_sight(self, index: int) -> bool:
        is_folded = index in self.folding.folded or self.entries[index].is_echo
        return not is_folded or bool(within(self.stops, range(index, index + 1)))

    def _row(self, entry: e.Entry) -> Row | None:
        row = row_of(entry, self.trace.workspace, self.hooks)
        if isinstance(entry, e.Configured) and not self.trace.has_policy:
            return Row("≡", "settings", "no policy: no hook runs, and no rule applies", "quiet", "hooksim")
        if row is None and isinstance(entry, e.Configured):
            live = [hook for hook in entry.hooks if not hook.off]
            events = count(len({hook.event for hook in live}), "event")
            text = f"{count(len(live), 'hook')} on {events}" if live else "no hook can run"
            label = "today's settings" if self.trace.record else "settings"
            return Row("≡", label, text if entry.hooks else "no hooks", "quiet", "hooksim")
        return row

    def _see(self, index: int, entry: e.Entry) -> None:
        super()._see(index, entry)
        self.rows.append(row := self._row(entry))
        self.context.see(index, entry)
        self._diagnose(index, entry)
        is_at_fault = any(one.name not in OF_OTHER_SYSTEMS for one in self.new_findings.get(index, ()))
        if isinstance(entry, e.Fired):  # a hook may exit 0 after hooksim has kept it from a package
            is_at_fault |= any(run.lacks_a_download for run in entry.runs)
        is_a_problem = row is not None and row.seen == "hooksim" and row.tone in ("warning", "bad")
        is_a_problem &= self.trace.has_policy or not isinstance(entry, e.Checked)  # it fails for lack of the policy
        is_lost = isinstance(entry, e.Fired) and is_a_problem and not entry.runs and self._is_new_loss(entry)
        self.folding.see(index, entry, is_lost or index in self.new_findings)
        if not index or self._is_a_stop(index, entry):
            self.stops.append(index)
        if entry.is_refusal:
            if entry.call_id not in self._refused_calls:
                self.denials.append(index)
            if entry.call_id:
                self._refused_calls.add(entry.call_id)
        if is_at_fault or (is_a_problem and not entry.is_refusal):
            self.problems.append(index)
        for agent in self.agents_around(index) if row else ():
            self.inside[agent].add(index)
        if isinstance(entry, e.Fired):
            self._count(index, entry)
        elif isinstance(entry, e.Configured):
            self.unplayed |= dict.fromkeys(entry.unplayed)

    def _count(self, index: int, event: e.Fired) -> None:
        if not event.late:
            self._occasions[event.event].append(index)
        answer = event.run_of(event.decided_by) if event.event == "PermissionRequest" else None
        if event.is_refusal or (answer and as_object(answer.specific.get("decision")).get("behavior") == "deny"):
            self._refusals[event.event].append(index)
        if any(run.has_failed for run in event.runs):
            self._failures[event.event].append(index)

    def _is_a_stop(self, index: int, entry: e.Entry) -> bool:
        if isinstance(entry, e.Fired):
            return bool(entry.runs) or index not in self.folding.folded
        if isinstance(entry, e.CallEnded) and (call := self.call_at(index)):
            # It comes with the event that refused it, or with the hooks that saw it.
            is_seen = any(each.runs and each.event in AFTER_THE_TOOL for each in self.events_of(call).values())
            return not is_seen and index not in self.folding.teller
        return isinstance(entry, _STOPS)

    def _is_new_loss(self, event: e.Fired) -> bool:
        gist = (event.event, event.summary)
        is_new = gist not in self._marked
        self._marked.add(gist)
        return is_new

    def _diagnose(self, index: int, entry: e.Entry) -> None:
        """A guess from a script's text is shown beside one event, where the hook's input is at hand."""
        findings = self._diagnoser.see(index) if self.trace.has_policy else []
        self.diagnosed += findings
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
        is_loading = isinstance(entry, e.Configured)
        if new := [finding for finding in findings if (is_loading, *_gist(finding)) not in self._marked]:
            self._marked.update((is_loading, *_gist(finding)) for finding in new)
            self.new_findings[index] = new
        # Once told, what keeps one hook from running does not stand in front of what the others did.
        idle = {skip.hook for skip in entry.skipped} if isinstance(entry, e.Fired) and entry.runs else set()
        if bearing := [finding for finding in findings if finding in new or finding.hook not in idle]:
            self.findings[index] = bearing


def _gist(finding: Finding) -> tuple[object, ...]:
    """Several rules may stand on one line, and each has a finding of its own."""
    return finding.name, finding.hook or finding.fix, finding.location, finding.severity
