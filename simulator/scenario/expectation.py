"""What a scenario expects of a call, a step or the whole session."""

from typing import Annotated, Any, Literal, get_args

from pydantic import BeforeValidator, model_validator

from simulator.common.wording import listing, suggestion
from simulator.scenario.parts import JsonObject, Name, Part, Seconds, Texts

ExpectedOutcome = Literal["allowed", "asked", "denied", "deferred", "invalid", "blocked"]
EXPECTS_NOTHING = "this expects nothing; write an outcome such as `expect: denied`, or indent its keys under it"
UNDER_EXPECT = " It is a key of an expectation: indent it under `expect`."


def _known_outcomes(value: Any) -> Any:
    """pydantic would complain once for each branch of the union."""
    known = get_args(ExpectedOutcome)
    for word in value if isinstance(value, list) else () if value is None else (value,):
        if word not in known:
            raise ValueError(f"outcome must be {listing(known, 'or')}.{suggestion(str(word), known)}")
    return value


class FileExpectation(Part):
    equals: str | None = None
    contains: Texts = []
    lacks: Texts = []
    exists: bool = True

    @model_validator(mode="before")
    @classmethod
    def _short_forms(cls, value: Any) -> Any:
        return {"exists": False} if value is None else {"equals": value} if isinstance(value, str) else value

    @model_validator(mode="after")
    def _expects_something(self) -> "FileExpectation":
        if not self.model_fields_set:
            raise ValueError("this expects nothing of the file; give its text, null, `contains`, `lacks` or `exists`")
        if not self.exists and (asked := sorted(self.model_fields_set - {"exists"})):
            raise ValueError(f"a file that does not exist has no text for `{asked[0]}` to look at", asked[0])
        _refuse_blanks(self, but="equals" if self.equals is not None else None)  # a file may be empty
        return self


class Expectation(Part):
    """A hook is named by any part of its command, URL or prompt."""

    outcome: Annotated[ExpectedOutcome | list[ExpectedOutcome] | None, BeforeValidator(_known_outcomes)] = None
    """For a call: allowed (with no prompt), asked, denied, deferred or invalid, or a list of those that will do.
    For a step: allowed or blocked."""
    by: str | None = None
    """The hook that decided; or, for a call, rule, mode, classifier or person."""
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

    @model_validator(mode="after")
    def _expects_something(self) -> "Expectation":
        if not self.model_fields_set:
            raise ValueError(EXPECTS_NOTHING)
        _refuse_blanks(self)
        return self

    @property
    def outcomes(self) -> list[ExpectedOutcome]:
        """Any one of them will do."""
        return self.outcome if isinstance(self.outcome, list) else [self.outcome] if self.outcome else []


def _refuse_blanks(part: Part, but: str | None = None) -> None:
    """An empty text is found in anything, and an empty list asks nothing, so either would always hold."""
    for key in (key for key in type(part).model_fields if key in part.model_fields_set and key != but):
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
        return bool(value) and value.keys() <= Expectation.model_fields.keys()
    words = value if isinstance(value, list) and value else [value]
    return all(word in get_args(ExpectedOutcome) for word in words)


Expect = Annotated[
    Expectation,
    BeforeValidator(
        lambda value: {"outcome": value} if isinstance(value, str | list) else value,
        json_schema_input_type=ExpectedOutcome | list[ExpectedOutcome] | Expectation,
    ),
]
