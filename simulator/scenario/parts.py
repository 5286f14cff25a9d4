"""What all parts of a scenario share: strictness, and the types of their values."""

from typing import Annotated, Any, Literal, NamedTuple

from pydantic import AfterValidator, BaseModel, BeforeValidator, ConfigDict, Field, WithJsonSchema

from simulator.common.yaml_document import typed

PROJECT = "${PROJECT}"


class Part(BaseModel):
    """A text under a field is its description in the JSON Schema."""

    # Defaults are written [] and {}, which pydantic copies. To inspect a factory, it would load Python's tokenizer.
    model_config = ConfigDict(extra="forbid", defer_build=True)


class Place(NamedTuple):
    """Where a step or a call stands in its scenario. One that is off script has no path."""

    path: str = ""
    line: int = 0


def _as_list(value: Any) -> Any:
    return value if isinstance(value, list) else [] if value is None else [value]


def _as_content(value: Any) -> Any:
    return typed(value) if isinstance(value, dict | list) else value if value is None else str(value)


def _without_nul(text: str) -> str:
    if "\0" in text:
        raise ValueError("this must not hold a NUL character")
    return text


YesOrNo = Literal["allow", "deny"]
Interruption = Literal["esc", "terminate"]
Interrupt = Annotated[Interruption, BeforeValidator(lambda value: "esc" if typed(value) is True else value)]
Seconds = Annotated[float, Field(ge=0, le=1e9)]
Name = Annotated[str, AfterValidator(_without_nul)]  # it goes to the operating system
JsonObject = Annotated[dict[str, Any], BeforeValidator(typed)]
JsonValue = Annotated[Any, BeforeValidator(typed)]
Files = dict[Name, Annotated[Any, BeforeValidator(_as_content)]]
Texts = Annotated[
    list[str],
    BeforeValidator(_as_list),
    WithJsonSchema({"type": ["string", "array"], "items": {"type": "string"}}),
]
