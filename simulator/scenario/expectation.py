"""What a scenario expects of a call, a step or the whole session."""

from typing import Annotated, Any, Literal, get_args

from pydantic import BeforeValidator, model_validator

from simulator.scenario.parts import JsonObject, Name, Part, Seconds, Texts

Outcome = Literal["allowed", "asked", "denied", "deferred", "invalid", "blocked"]
UNDER_EXPECT = " It is a key of an expectation: indent it under `expect`."


class FileExpectation(Part):
    equals: str | None = None
    contains: Texts = []
    lacks: Texts = []
    exists: bool = True

    @model_validator(mode="before")
    @classmethod
    def _short_forms(cls, value: Any) -> Any:
        return {"exists": False} if value is None else {"equals": value} if isinstance(value, str) else value


class Expectation(Part):
    """A hook is named by any part of its command, URL or prompt."""

    outcome: Outcome | None = None
    """For a call: allowed (with no prompt), asked, denied, deferred or invalid. For a step: allowed or blocked."""
    by: str | None = None
    """The hook that decided; or, for a call, rule, mode, classifier or person."""
    fired: Texts = []
    """Hooks that ran."""
    not_fired: Texts = []
    claude_told: Texts = []
    """Text that entered Claude's context."""
    claude_not_told: Texts = []
    person_told: Texts = []
    """Text that the person was shown, or that was sent to their terminal."""
    person_not_told: Texts = []
    input: JsonObject | None = None
    """Parameters that the call has after any rewrite."""
    files: dict[Name, FileExpectation] = {}
    """A file's whole text, null if it must not exist, or {contains, lacks}."""
    within: Seconds | None = None
    """The most that hooks may hold the session up, in seconds."""

    @model_validator(mode="after")
    def _expects_something(self) -> "Expectation":
        if not self.model_dump(exclude_defaults=True):
            raise ValueError("this expects nothing")
        return self


def is_expectation(value: Any) -> bool:
    """By its look, for telling one from a tool's parameter of the same name."""
    if isinstance(value, dict):
        return bool(value) and value.keys() <= Expectation.model_fields.keys()
    return value in get_args(Outcome)


Expect = Annotated[
    Expectation,
    BeforeValidator(
        lambda value: {"outcome": value} if isinstance(value, str) else value,
        json_schema_input_type=Outcome | Expectation,
    ),
]
