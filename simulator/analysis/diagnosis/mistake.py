"""A kind of mistake, and the detectors that look for it."""

from collections.abc import Callable, Container, Iterable
from typing import TypeVar

from msgspec import Struct, field
from msgspec.structs import replace

from simulator.analysis.diagnosis.edits import Edit
from simulator.analysis.diagnosis.evidence import History, Policy, Probed, Project, Run
from simulator.analysis.diagnosis.finding import Finding, Severity
from simulator.configuration.code import CodeLine
from simulator.trace.entries import CallEnded, Fired
from simulator.trace.hooks import Hook, Location

MISTAKES: dict[str, "Mistake"] = {}
D = TypeVar("D")


class Sign(Struct, frozen=True):
    """What a detector saw."""

    message: str
    advice: str
    corrected: Edit | str = ""
    at: CodeLine | Location | None = None  # where that is not the hook's own place
    severity: Severity | None = None  # where this sign is weaker than the mistake at its worst
    hook: Hook | None = None  # where the detector was not handed one
    matters_at: Callable[[Fired], bool] | None = None  # the events beside which a static sign is shown again
    of_many: str = ""  # in place of the mistake's own
    subject: str = ""  # what tells it from others like it, where they are said as one


def when_it_runs(hook: Hook) -> Callable[[Fired], bool]:
    return lambda fired: any(run.hook == hook.id for run in fired.runs)


def when_it_is_skipped(hook: Hook) -> Callable[[Fired], bool]:
    return lambda fired: any(skip.hook == hook.id and skip.reason != "matcher" for skip in fired.skipped)


class Detectors(list[D]):
    """As a decorator, it adds the function to itself."""

    def __call__(self, detect: D) -> None:
        self.append(detect)


class Mistake(Struct):
    """Making one lists it for `hooksim check`, for silencing and for the docs."""

    name: str
    severity: Severity  # at its worst
    summary: str
    of_many: str = ""  # what is said once in place of each finding's message, where they would all say the same
    kin: str = ""  # a mistake with the same cause: a hook gets only one of the two, and to silence that silences this
    in_policy: Detectors[Callable[[Policy], Iterable[Sign]]] = field(default_factory=Detectors)
    # Only `hooksim check` asks these: a trace may be read on another machine.
    on_disk: Detectors[Callable[[Project], Iterable[Sign]]] = field(default_factory=Detectors)
    in_run: Detectors[Callable[[Run], Sign | None]] = field(default_factory=Detectors)
    in_event: Detectors[Callable[[list[Run]], Iterable[Sign]]] = field(default_factory=Detectors)  # all runs at once
    in_call: Detectors[Callable[[CallEnded, History], Sign | None]] = field(default_factory=Detectors)
    in_probe: Detectors[Callable[[Probed], Sign | None]] = field(default_factory=Detectors)

    def __post_init__(self) -> None:
        MISTAKES[self.name] = self

    def is_among(self, silenced: Container[str]) -> bool:
        return self.name in silenced or bool(self.kin and self.kin in silenced)

    def in_hook(self, detect: Callable[[Hook, Policy], Sign | None]) -> None:
        self.in_policy(
            lambda policy: (replace(sign, hook=hook) for hook in policy.hooks if (sign := detect(hook, policy)))
        )

    def finding(self, sign: Sign, entry: int | None) -> Finding:
        place = sign.at or sign.hook
        location = place.location if isinstance(place, CodeLine | Hook) else place
        assert location
        if sign.hook and location == sign.hook.location:
            location = sign.hook.place
        edit = sign.corrected if isinstance(sign.corrected, Edit) else None
        fix = f"{sign.advice}\n{edit.shown if edit else sign.corrected}" if sign.corrected else sign.advice
        hook = sign.hook.id if sign.hook else None
        severity, of_many = sign.severity or self.severity, sign.of_many or self.of_many
        is_gone = sign.hook and sign.hook.source == "record" and not sign.hook.is_unnamed
        message = sign.message + (" That hook is not in today's settings." if is_gone else "")
        return Finding(self.name, severity, location, hook, entry, message, fix, edit, of_many, sign.subject)
