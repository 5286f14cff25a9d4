"""What every test expects without saying so: its hooks work, its settings load, its steps happen, and it checks."""

from collections import defaultdict
from collections.abc import Iterator

from simulator.common.wording import count
from simulator.scenario.checking.breakage import BrokenRun, broken_runs, has_ended, losses
from simulator.scenario.checking.expectations import Evidence
from simulator.scenario.expectation import Expectation
from simulator.trace.entries import Checked, Configured, Entry, Fired, Note
from simulator.trace.hooks import Problem
from simulator.trace.index import Index
from simulator.trace.trace import Trace


class ImpliedChecks:
    """Outside a test a hook may fail as it likes, unless that is the only reason why an expected outcome came about."""

    def __init__(self, is_test: bool) -> None:
        self._is_test = is_test
        # An event is known by its identity, since two may be equal.
        self._expected_runs: set[tuple[int, str]] = set()
        self._relied_on: set[int] = set()
        self._expected_losses: set[Problem] = set()

    def note(self, expectation: Expectation, evidence: Evidence) -> None:
        """Hears of each written expectation as it is tried."""
        for name in expectation.failed:
            self._expected_runs.update((id(run.event), run.hook.id) for run in evidence.failures_of(name))
        for name in expectation.dropped:
            self._expected_losses.update(evidence.losses_in(name))
        if expectation.outcome or expectation.by:
            self._relied_on.update(map(id, evidence.events))

    def failures(self, trace: Trace) -> list[Checked]:
        """Once the session is over."""
        if not self._is_test:
            return list(self._broken_hooks(trace)) if self._relied_on else []
        found = [*self._lost_settings(trace), *self._broken_hooks(trace), *_lost_steps(trace)]
        has_run = any(has_ended(run) for event in trace.of(Fired) for run in event.runs)
        if not (found or has_run or trace.of(Checked)):
            found.append(_failure("the session", "something to be checked", "it has no `expect`, and no hook ran"))
        return found

    def _lost_settings(self, trace: Trace) -> Iterator[Checked]:
        problems = (problem for loaded in trace.of(Configured) for problem in losses(loaded))
        by_file: dict[str, Problem] = {}
        for problem in problems:
            if problem not in self._expected_losses:
                by_file.setdefault(problem.file, problem)
        for file, problem in by_file.items():
            happened = f"{problem.location}: {problem.cause}. {problem.loss}"
            yield _failure(file, "it to load (or say `dropped`)", happened)

    def _broken_hooks(self, trace: Trace) -> Iterator[Checked]:
        """One check for a hook, however often it failed."""
        by_hook: dict[str, list[BrokenRun]] = defaultdict(list)
        for run in broken_runs(trace.entries, trace.hooks(), trace.workspace):
            matters = self._is_test or (run.breakage.misleads and id(run.event) in self._relied_on)
            if matters and (id(run.event), run.hook.id) not in self._expected_runs:
                by_hook[run.hook.id].append(run)
        for first, *others in sorted(by_hook.values(), key=lambda runs: runs[0].hook.position):
            again = f" (and {count(len(others), 'more run')})" if others else ""
            happened = f"on {first.event.title}{again}, {first.breakage.why}"
            yield _failure(first.hook.name, "it to work", happened, *_place_of(first.event, trace))


def _lost_steps(trace: Trace) -> Iterator[Checked]:
    for note in trace.of(Note):
        if note.spoils_test:
            yield _failure("the script", "it to be played as it is written", note.text, *_place_of(note, trace))


def _place_of(entry: Entry, trace: Trace) -> tuple[str, int]:
    path = next(path for path, other in zip(Index(trace).paths, trace.entries, strict=True) if other is entry)
    last = trace.script[-1].line if path and trace.script else 1  # for a reply that the script lacks
    within = (item.line for item in trace.script if f"{item.path}.".startswith(f"{path}."))
    return path, next(within, last)


def _failure(subject: str, expected: str, happened: str, path: str = "", line: int = 1) -> Checked:
    return Checked(
        path=path, line=line, subject=subject, passed=False, expected=expected, happened=happened, implied=True
    )
