"""Makes a scenario's parts from plain data, with pydantic's validator.

The validator is given its schema directly. To have BaseModel work it out took a third of a short run.
"""

from functools import cache
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, TypeVar, Union, get_args, get_origin

from msgspec import NODEFAULT
from pydantic_core import SchemaValidator, core_schema
from pydantic_core.core_schema import CoreSchema

from simulator.scenario.parts import Part, keys_of

P = TypeVar("P", bound=Part)
_PLAIN: dict[Any, CoreSchema] = {
    Any: core_schema.any_schema(),
    str: core_schema.str_schema(),
    int: core_schema.int_schema(),
    float: core_schema.float_schema(),
    bool: core_schema.bool_schema(),
}


def read_part(part: type[P], data: Any) -> P:
    """Raises pydantic's ValidationError."""
    read: P = _validator(part).validate_python(data)
    return read


def schema_of(part: type[Part]) -> CoreSchema:
    return core_schema.definitions_schema(_of_type(part), [_of_part(each) for each in Part.__subclasses__()])


@cache
def _validator(part: type[Part]) -> SchemaValidator:
    return SchemaValidator(schema_of(part))


def _of_part(part: type[Part]) -> CoreSchema:
    def make(values: dict[str, Any]) -> Part:
        made = part(**values, given=frozenset(values))
        made.check()
        return made

    keys = {
        key: core_schema.typed_dict_field(_of_type(part.__annotations__[key]), required=default is NODEFAULT)
        for key, default in keys_of(part).items()
    }
    mapping = core_schema.typed_dict_schema(keys, extra_behavior="forbid")
    expanded = core_schema.no_info_before_validator_function(part.expand, mapping)
    return core_schema.no_info_after_validator_function(make, expanded, ref=part.__name__)


def _of_type(kind: Any) -> CoreSchema:
    origin, inner = get_origin(kind), get_args(kind)
    if origin is Annotated:
        schema = _of_type(inner[0])
        for rule in inner[1:]:
            schema = rule(schema)
        return schema
    if origin in (Union, UnionType):
        choices = [_of_type(choice) for choice in inner if choice is not NoneType]
        schema = choices[0] if len(choices) == 1 else core_schema.union_schema([*choices])
        return core_schema.nullable_schema(schema) if NoneType in inner else schema
    if origin is Literal:
        return core_schema.literal_schema(list(inner))
    if origin is list:
        return core_schema.list_schema(_of_type(inner[0]))
    if origin is dict:
        return core_schema.dict_schema(_of_type(inner[0]), _of_type(inner[1]))
    if kind in _PLAIN:
        return _PLAIN[kind]
    return core_schema.definition_reference_schema(kind if isinstance(kind, str) else kind.__name__)
