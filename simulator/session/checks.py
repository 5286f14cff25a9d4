"""Marks each step in the trace, and tries its expectations once it is over."""

from collections.abc import Iterable

from simulator.common.wording import listing
from simulator.common.yaml_document import line_of
from simulator.scenario.checking.breakage import losses
from simulator.scenario.checking.expectations import Evidence, judge
from simulator.scenario.checking.implied import ImpliedChecks
from simulator.scenario.expectation import Expectation
from simulator.scenario.parts import Place
from simulator.scenario.steps import Call, Step, walk
from simulator.session.fixture import Fixture
from simulator.session.recorder import Recorder
from simulator.trace.entries import Checked, Configured, Entry, NotReached, StepBegan
from simulator.trace.hooks import Hook, Problem


class Checks:
    def __init__(self, recorder: Recorder, fixture: Fixture, is_test: bool) -> None:
        self._recorder, self._fixture = recorder, fixture
        self._entries = recorder.trace.entries
        self._open: dict[str | None, tuple[Step, int]] = {}  # for each conversation
        self._tried: set[Place] = set()
        self._hooks: dict[str, Hook] = {}
        self._losses: list[Problem] = []
        self._unplayed: dict[str, None] = {}  # hooks modules and the policy helper, by name
        self._has_modules = False
        self._indexed = 0
        self._implied = ImpliedChecks(is_test)

    def begin(self, step: Step, agent_id: str | None = None) -> None:
        """A step lasts until the next one of its conversation begins."""
        self.end(agent_id)
        self._open[agent_id] = step, len(self._entries)
        self._recorder.emit(StepBegan(path=step.place.path, text=step.text, caption=step.caption, agent_id=agent_id))

    def end(self, agent_id: str | None = None) -> None:
        step, start = self._open.pop(agent_id, (None, 0))
        if step and step.expect and not step.each:
            self._try(step.expect, step.place, step.text or "this reply", self._entries[start:], agent_id)

    def end_call(self, call: Call, call_id: str, start: int, agent_id: str | None, overlaps: bool = False) -> None:
        """Calls that overlap are all tried at their end, so each failure of theirs says which call it is about."""
        if call.expect:
            entries = [entry for entry in self._entries[start:] if entry.call_id == call_id]
            self._try(
                call.expect, call.place, call.text, entries, agent_id, call_id, f" for {call.text}" if overlaps else ""
            )

    def not_reached(self, steps: Iterable[Step]) -> None:
        for step in steps:
            text = step.text or ", ".join(call.text for call in step.tools)
            self._recorder.emit(NotReached(path=step.place.path, text=text))

    def finish(self) -> None:
        """An expectation that was never reached fails."""
        scenario = self._fixture.scenario
        for item, _ in walk(scenario.steps):
            if item.expect and item.place not in self._tried and not (isinstance(item, Step) and item.each):
                path, line = item.place
                expected, happened = "this to be reached", "the session never got here"
                self._recorder.emit(
                    Checked(path=path, line=line, subject=item.text, passed=False, expected=expected, happened=happened)
                )
        if scenario.expect:
            self._try(scenario.expect, Place("", line_of(scenario.lines, ("expect",))), "the session", self._entries[:])
        for check in self._implied.failures(self._recorder.trace):
            self._recorder.emit(check)

    def _try(
        self,
        expectation: Expectation,
        place: Place,
        subject: str,
        entries: list[Entry],
        agent_id: str | None = None,
        call_id: str | None = None,
        about: str = "",
    ) -> None:
        self._tried.add(place)
        for entry in self._entries[self._indexed :]:
            if isinstance(entry, Configured):
                self._hooks |= {hook.id: hook for hook in entry.hooks}
                self._losses += losses(entry)
                self._unplayed |= dict.fromkeys(entry.unplayed)
                self._has_modules |= bool(entry.modules)
        self._indexed = len(self._entries)
        files = self._fixture.texts_of(expectation.files)
        present = [name for name, text in files.items() if text is not None]
        trace = self._recorder.trace
        sees_requests = trace.containment.holds_network
        evidence = Evidence(
            entries, self._hooks, files, call_id, agent_id, trace.workspace, self._losses, sees_requests
        )
        self._implied.note(expectation, evidence)
        for number, (passed, expected, happened) in enumerate(judge(expectation, evidence)):
            if self._unplayed:
                passed, happened = False, f"not known, since hooksim does not play {listing(self._unplayed)}"
                happened += ". `hooksim verify` plays hooks modules" if self._has_modules else ""
            check = Checked(
                path=place.path,
                line=place.line,
                subject=subject,
                passed=passed,
                expected=expected if passed else expected + about,
                happened=happened,
                agent_id=agent_id,
                call_id=call_id,
                is_of_outcome=number == 0 and bool(expectation.outcome or expectation.by),
                is_blind_to_refusals=expectation.is_blind_to_refusals,
                file=next((name for name in present if expected.startswith(f"{name} ")), ""),
            )
            self._recorder.emit(check)
