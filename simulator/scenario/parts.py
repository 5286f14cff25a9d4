"""What all parts of a scenario share, and the types of their values."""

from collections.abc import Callable, Collection
from functools import cache, partial
from typing import Annotated, Any, Literal, NamedTuple

from msgspec import NODEFAULT, Struct
from msgspec.structs import fields
from pydantic_core.core_schema import CoreSchema, no_info_after_validator_function, no_info_before_validator_function

from simulator.common.javascript import Json, map_leaves
from simulator.common.yaml_document import typed
from simulator.configuration.document import as_list

PROJECT = "${PROJECT}"
_FILLED_IN = ("given", "place", "file", "lines")  # by hooksim, and so no keys of a scenario


class Part(Struct, kw_only=True):
    """A mapping in a scenario, which `reading.py` makes from its data. A text under a field describes it in the schema.

    `expand` and `check` raise ValueError with the cause, and then the keys that lead to its line.
    """

    given: frozenset[str] = frozenset()  # the keys that were written, even if with null or the default

    @classmethod
    def expand(cls, value: Any) -> Any:
        """Turns a short form into the mapping that it stands for."""
        return value

    def check(self) -> None:
        """Refuses keys that do not go together, and fills in what follows from them."""

    def as_data(self, without: Collection[str] = ()) -> Json:
        """What differs from its default."""
        defaults = keys_of(type(self))
        values = {key: _as_data(getattr(self, key)) for key in defaults if key not in without}
        return {key: value for key, value in values.items() if value != _as_data(defaults[key])}


@cache
def keys_of(part: type[Part]) -> Json:
    """Each with its default, or with NODEFAULT if it is required."""
    return {
        field.name: field.default if field.default_factory is NODEFAULT else field.default_factory()
        for field in fields(part)
        if field.name not in _FILLED_IN
    }


def _as_data(value: Any) -> Any:
    return map_leaves(value, lambda leaf: leaf.as_data() if isinstance(leaf, Part) else leaf)


class Place(NamedTuple):
    """Where a step or a call stands in its scenario. One that is off script has no path."""

    path: str = ""
    line: int = 0


# In an Annotated type, a rule changes how the value is read.
Rule = Callable[[Any], CoreSchema]


def before(prepare: Callable[[Any], Any]) -> Rule:
    return partial(no_info_before_validator_function, prepare)


def after(check: Callable[[Any], Any]) -> Rule:
    return partial(no_info_after_validator_function, check)


def limited(**limits: float) -> Rule:
    return lambda schema: schema | limits


def offered(**shape: Any) -> Rule:
    """What an editor is told in place of the type."""
    return lambda schema: schema | {"metadata": {"pydantic_js_functions": [lambda *_: dict(shape)]}}


def _as_content(value: Any) -> Any:
    return typed(value) if isinstance(value, dict | list) else value if value is None else str(value)


def _without_nul(text: str) -> str:
    if "\0" in text:
        raise ValueError("this must not hold a NUL character")
    return text


YesOrNo = Literal["allow", "deny"]
Interruption = Literal["esc", "terminate"]
Interrupt = Annotated[Interruption, before(lambda value: "esc" if typed(value) is True else value)]
Seconds = Annotated[float, limited(ge=0, le=1e9)]
Name = Annotated[str, after(_without_nul)]  # it goes to the operating system
JsonObject = Annotated[dict[str, Any], before(typed)]
JsonValue = Annotated[Any, before(typed)]
TextOrJson = Annotated[Any, before(_as_content)]
Files = dict[Name, TextOrJson]
Texts = Annotated[list[str], before(as_list), offered(type=["string", "array"], items={"type": "string"})]
