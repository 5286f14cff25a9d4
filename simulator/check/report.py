"""All that `hooksim check` has to say, in whichever format."""

from typing import Literal

from msgspec import Struct

from simulator.analysis.diagnosis.finding import Finding

TrialResult = Literal["let through", "asked", "refused", "not known"]


class Trial(Struct, frozen=True):
    """One thing that the probe tried."""

    tried: str
    result: TrialResult
    why: str
    is_harmless: bool = False
    asking_mode: str = ""  # the permission mode, if that asks about a call which the policy lets through
    is_a_clue: bool = False  # it was tried only because a hook or a rule names it

    @property
    def is_routine(self) -> bool:
        return self.is_harmless and self.result == "let through"

    @property
    def fate(self) -> str:
        """The result, with the calls that only the mode asks about set apart."""
        return "to a prompt" if self.asking_mode and self.result == "let through" else self.result


class Needs(Struct, frozen=True):
    """The programs that one hook starts."""

    hook: str  # its id
    name: str
    programs: tuple[str, ...]
    missing: tuple[str, ...]  # those that are neither on this machine's PATH nor among the project's packages


class CheckReport(Struct):
    hooks: int
    rules: int
    findings: list[Finding]
    needs: list[Needs]
    trials: list[Trial] | None = None  # what matters most comes first; None without the probe
    notes: list[str] = []  # what the probe could not try
    mendable: list[str] = []  # the name of each finding that --fix would mend
