"""A kind of mistake, and the detectors that look for it."""

from collections.abc import Callable, Iterable

from msgspec import Struct
from msgspec.structs import replace

from simulator.analysis.diagnosis.edits import Edit
from simulator.analysis.diagnosis.evidence import History, Policy, Probed, Project, Run
from simulator.analysis.diagnosis.finding import Finding, Severity
from simulator.trace.entries import CallEnded, Fired
from simulator.trace.hooks import Hook, Location

MISTAKES: dict[str, "Mistake"] = {}


class Sign(Struct, frozen=True):
    """What a detector saw."""

    message: str
    advice: str
    corrected: Edit | str = ""
    location: Location | None = None  # where that is not the hook's own
    severity: Severity | None = None  # where this sign is weaker than the mistake at its worst
    hook: Hook | None = None  # where the detector was not handed one
    matters_at: Callable[[Fired], bool] | None = None  # the events beside which a static sign is shown again
    of_many: str = ""  # in place of the mistake's own


def when_it_runs(hook: Hook) -> Callable[[Fired], bool]:
    return lambda fired: any(run.hook == hook.id for run in fired.runs)


def when_it_is_skipped(hook: Hook) -> Callable[[Fired], bool]:
    return lambda fired: any(skip.hook == hook.id and skip.reason != "matcher" for skip in fired.skipped)


class Mistake(Struct):
    """Making one lists it for `hooksim check`, for silencing and for the docs. Its methods are decorators."""

    name: str
    severity: Severity  # at its worst
    summary: str
    of_many: str = ""  # what is said once in place of each finding's message, where they would all say the same
    static: list[Callable[[Policy], Iterable[Sign]]] = []
    of_disk: list[Callable[[Project], Iterable[Sign]]] = []
    of_runs: list[Callable[[Run], Sign | None]] = []
    of_events: list[Callable[[list[Run]], Iterable[Sign]]] = []
    of_calls: list[Callable[[CallEnded, History], Sign | None]] = []
    of_probes: list[Callable[[Probed], Sign | None]] = []

    def __post_init__(self) -> None:
        MISTAKES[self.name] = self

    def in_policy(self, detect: Callable[[Policy], Iterable[Sign]]) -> None:
        self.static.append(detect)

    def in_hook(self, detect: Callable[[Hook, Policy], Sign | None]) -> None:
        self.static.append(
            lambda policy: (replace(sign, hook=hook) for hook in policy.hooks if (sign := detect(hook, policy)))
        )

    def on_disk(self, detect: Callable[[Project], Iterable[Sign]]) -> None:
        """Only `hooksim check` asks these: a trace may be read on another machine."""
        self.of_disk.append(detect)

    def in_run(self, detect: Callable[[Run], Sign | None]) -> None:
        self.of_runs.append(detect)

    def in_event(self, detect: Callable[[list[Run]], Iterable[Sign]]) -> None:
        """It sees all of an event's runs at once."""
        self.of_events.append(detect)

    def in_call(self, detect: Callable[[CallEnded, History], Sign | None]) -> None:
        self.of_calls.append(detect)

    def in_probe(self, detect: Callable[[Probed], Sign | None]) -> None:
        self.of_probes.append(detect)

    def finding(self, sign: Sign, entry: int | None) -> Finding:
        location = sign.location or (sign.hook and sign.hook.location)
        assert location
        edit = sign.corrected if isinstance(sign.corrected, Edit) else None
        fix = f"{sign.advice}\n{edit.shown if edit else sign.corrected}" if sign.corrected else sign.advice
        hook = sign.hook.id if sign.hook else None
        severity, of_many = sign.severity or self.severity, sign.of_many or self.of_many
        return Finding(self.name, severity, location, hook, entry, sign.message, fix, edit, of_many)
