"""What a scenario expects of a call, a step or the whole session."""

from collections.abc import Collection
from typing import Annotated, Any, Literal, get_args

from simulator.common.javascript import Json
from simulator.common.wording import listing, suggestion
from simulator.configuration.document import as_list
from simulator.scenario.parts import JsonObject, Name, Part, Seconds, Texts, before, keys_of

ExpectedOutcome = Literal["allowed", "asked", "denied", "deferred", "invalid", "blocked"]
EXPECTS_NOTHING = "this expects nothing; write an outcome such as `expect: denied`, or indent its keys under it"
UNDER_EXPECT = " It is a key of an expectation: indent it under `expect`."
BY_THE_POLICY = "hook or rule"  # for `by`, as against the permission mode


def _known_outcomes(value: Any) -> Any:
    """pydantic would complain once for each branch of the union."""
    known = get_args(ExpectedOutcome)
    for word in as_list(value):
        if word not in known:
            raise ValueError(f"outcome must be {listing(known, 'or')}.{suggestion(str(word), known)}")
    return value


class FileExpectation(Part, kw_only=True):
    """What a file holds afterwards."""

    equals: str | None = None
    contains: Texts = []
    lacks: Texts = []
    exists: bool = True

    @classmethod
    def expand(cls, value: Any) -> Any:
        return {"exists": False} if value is None else {"equals": value} if isinstance(value, str) else value

    def check(self) -> None:
        if not self.given:
            raise ValueError("this expects nothing of the file; give its text, null, `contains`, `lacks` or `exists`")
        if not self.exists and (asked := sorted(self.given - {"exists"})):
            raise ValueError(f"a file that does not exist has no text for `{asked[0]}` to look at", asked[0])
        _refuse_blanks(self, but="equals" if self.equals is not None else None)  # a file may be empty

    def as_data(self, without: Collection[str] = ()) -> Json:
        return super().as_data(without) or {"exists": True}  # the default, and all that is expected


class Expectation(Part, kw_only=True):
    """A hook is named by any part of its command, URL or prompt."""

    outcome: Annotated[ExpectedOutcome | list[ExpectedOutcome] | None, before(_known_outcomes)] = None
    """For a call: allowed (with no prompt), asked, denied, deferred or invalid, or a list of those that will do.
    For a step: allowed or blocked."""
    by: str | None = None
    """A hook that decided, alone or with others; or, for a call, rule, "hook or rule", mode, classifier or person."""
    fired: Texts = []
    """Hooks that ran."""
    not_fired: Texts = []
    failed: Texts = []
    """Hooks that crashed, timed out or could not start. Any other that does so fails a test."""
    dropped: Texts = []
    """Settings files that are unreadable, or dropped in whole or in part. Any other that is fails a test."""
    claude_told: Texts = []
    """Text that entered Claude's context."""
    claude_not_told: Texts = []
    person_told: Texts = []
    """Text that the person was shown, or that was sent to their terminal."""
    person_not_told: Texts = []
    sent: Texts = []
    """Text in the address or the body of a request that was held back, or that `servers` answered."""
    not_sent: Texts = []
    input: JsonObject | None = None
    """Parameters that the call has after any rewrite."""
    files: dict[Name, FileExpectation] = {}
    """A file's whole text, null if it must not exist, or {contains, lacks}."""
    within: Seconds | None = None
    """The most that hooks may hold the session up, in seconds."""

    @classmethod
    def expand(cls, value: Any) -> Any:
        return {"outcome": value} if isinstance(value, str | list) else value

    def check(self) -> None:
        if not self.given:
            raise ValueError(EXPECTS_NOTHING)
        _refuse_blanks(self)

    @property
    def outcomes(self) -> list[ExpectedOutcome]:
        """Any one of them will do."""
        return self.outcome if isinstance(self.outcome, list) else [self.outcome] if self.outcome else []

    @property
    def is_blind_to_refusals(self) -> bool:
        """It holds whether or not a hook that ran has refused."""
        return self.given <= {"fired", "within"}


def _refuse_blanks(part: Part, but: str | None = None) -> None:
    """An empty text is found in anything, and an empty list asks nothing, so either would always hold."""
    for key in (key for key in keys_of(type(part)) if key in part.given and key != but):
        value = getattr(part, key)
        if value is None or value in ([], {}):
            raise ValueError(f"`{key}` is empty, so it would check nothing; fill it in, or take it out", key)
        texts = [value] if isinstance(value, str) else value if isinstance(value, list | dict) else []
        for index, text in enumerate(texts):
            if not text.strip():
                at = text if isinstance(value, dict) else index
                raise ValueError(f"`{key}` has an empty text, which would check nothing", key, at)


def is_expectation(value: Any) -> bool:
    """By its look, for telling one from a tool's parameter of the same name."""
    if isinstance(value, dict):
        return bool(value) and value.keys() <= keys_of(Expectation).keys()
    words = value if isinstance(value, list) and value else [value]
    return all(word in get_args(ExpectedOutcome) for word in words)
