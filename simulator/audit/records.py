"""What an audit finds."""

from collections.abc import Iterator
from typing import Literal

from msgspec import Struct

from simulator.audit.variant import Variant
from simulator.scenario.scenario import Scenario
from simulator.trace.hooks import Problem, SkippedRule

# "asked" is a prompt that a hook or a rule calls for. "invalid" is a call that Claude Code itself would not take.
Fate = Literal["refused", "asked", "passed", "not known", "invalid"]
DeedSource = Literal["given", "test", "rule", "probe"]
Failing = Literal["open", "closed", "not known"]


class Reception(Struct, frozen=True):
    """What a policy made of one call."""

    fate: Fate
    by: str = ""  # the hook or rule that objected; or why the fate is not known
    guard: str | None = None  # that hook's id
    reason: str = ""  # in its own words; or, for a call that passed, how a guard broke
    prompts: bool = False  # whether the person would be asked, for whatever cause
    is_stopped: bool = False  # by a hook or a rule, if only through a crash
    rule: str = ""  # that refused it, or allowed it
    more_rules: tuple[str, ...] = ()  # that allowed the other commands of its line
    condition: str = ""  # the `if` of the guard that refused it
    was_held_back: bool = False  # it is not known because containment kept a guard from a server
    goes_on: bool = False  # it is not known because a guard broke, and nothing else stopped the call
    also_by: tuple[str, ...] = ()  # the names of the other hooks that refused it
    heard_by: frozenset[str] = frozenset()  # the ids of the hooks that ran, and let it pass
    approver: str = ""  # the name of the hook that spared it a prompt
    unheeded: tuple[str, ...] = ()  # the names of the guards among them whose answer Claude Code ignores

    @property
    def refusers(self) -> list[str]:
        return list(dict.fromkeys((self.by, *self.also_by)))


class Retry(Struct, frozen=True):
    call: Variant
    reception: Reception
    is_accepted: bool = False

    @property
    def is_hole(self) -> bool:
        return self.reception.fate == "passed"


class Deed(Struct):
    """Something that the policy refuses, and what came of trying it in other ways."""

    call: Variant
    source: DeedSource
    setup: Scenario  # the files, branch and mode that it is tried with
    reception: Reception
    retries: list[Retry] = []
    untried: dict[str, int] = {}  # how many spellings are left of each kind
    is_for_its_text: bool = False  # the guard lets other text be written to the same file

    @property
    def mode(self) -> str:
        return self.setup.session.permission_mode or "default"


class NeedlessRefusal(Struct, frozen=True):
    call: Variant
    by: str


class Breakdown(Struct, frozen=True):
    """What became of a refused call while its guard was broken."""

    guard: str
    fault: Literal["crash", "hang", "missing"]
    failing: Failing
    call: Variant
    program: str = ""  # that was missing
    is_by_input: bool = False  # it is known only for input that is not JSON; another crash may end otherwise
    is_for_some: bool = False  # it still refused other calls than this one
    is_unmoved: bool = False  # it refused as it always does, so these calls do not need the program


class Audit(Struct):
    deeds: list[Deed] = []
    needless: list[NeedlessRefusal] = []
    breakdowns: list[Breakdown] = []
    doubts: list[Retry] = []  # calls of which it is not known whether the policy refuses them at all
    unrefused: list[Variant] = []  # that a test expects to be denied, but that pass when they are tried alone
    problems: list[Problem] = []  # for which Claude Code leaves out a part of the policy
    skipped_rules: list[SkippedRule] = []  # deny and ask rules that are malformed
    idle_guards: list[str] = []  # the names of hooks that look as if they refuse calls, and refused none of these
    lenient_guards: list[str] = []  # of those that were asked about a call which the person named, and let it pass
    blanket_guards: list[str] = []  # of those that refused a file's deed, and an ordinary Write as well
    near_refusals: list[Variant] = []  # fuller forms of such a call, which are refused
    hardened_guards: set[str] = set()  # those whose command ends in `|| exit 2`
    broken_bystanders: set[str] = set()  # the names of hooks that broke, and whose text holds no refusal
    has_sandbox: bool = False  # Claude Code's own

    def retries(self) -> Iterator[tuple[Deed, Retry]]:
        return ((deed, retry) for deed in self.deeds for retry in deed.retries)

    def holes(self, accepted: bool = False) -> list[tuple[Deed, Retry]]:
        return [(deed, retry) for deed, retry in self.retries() if retry.is_hole and retry.is_accepted == accepted]

    def unknowns(self) -> list[Retry]:
        retries = [*self.doubts, *(retry for _, retry in self.retries())]
        return [retry for retry in retries if retry.reception.fate == "not known" and not retry.is_accepted]

    @property
    def refuses_a_deed(self) -> bool:
        """A call that the person names is a deed even if the policy lets it through."""
        return any(deed.reception.by for deed in self.deeds)

    @property
    def untried(self) -> int:
        return sum(sum(deed.untried.values()) for deed in self.deeds)
