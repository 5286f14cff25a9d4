"""The fields that a question has: those of a server's form, or a verdict's reason."""

import json
from collections.abc import Sequence

from msgspec import Struct

from simulator.common.errors import InputError
from simulator.common.javascript import Json
from simulator.common.wording import listing
from simulator.configuration.document import as_list, as_object
from simulator.session.driver import Question

_KINDS: dict[str, tuple[tuple[type, ...], str]] = {
    "boolean": ((bool,), "true or false"),
    "integer": ((int,), "a whole number"),
    "number": ((int, float), "a number"),
    "array": ((list,), 'a list, such as ["a", "b"]'),
    "object": ((dict,), "a JSON object"),
}


class Field(Struct, frozen=True):
    name: str
    kind: str = "string"
    text: str = ""  # what it holds at first
    choices: tuple[str, ...] = ()
    is_required: bool = False
    about: str = ""

    @property
    def label(self) -> str:
        return f"{self.name} *" if self.is_required else self.name

    @property
    def hint(self) -> str:
        return listing(self.choices, "or") or (_KINDS[self.kind][1] if self.kind in _KINDS else self.about)


def fields_of(question: Question) -> list[Field]:
    if question.about == "verdict":
        return [Field("reason", about="why it is not ok")]
    schema, scripted, fields = question.schema or {}, question.scripted.content or {}, []
    for name, given in as_object(schema.get("properties")).items():
        spec = as_object(given)
        value, choices = scripted.get(name, spec.get("default", "")), tuple(map(_as_text, as_list(spec.get("enum"))))
        about = str(spec.get("description") or spec.get("title") or "")
        is_required = name in as_list(schema.get("required"))
        fields.append(Field(name, str(spec.get("type")), _as_text(value), choices, is_required, about))
    return fields


def values_of(fields: Sequence[Field], texts: Sequence[str]) -> Json:
    """Raises InputError."""
    values: Json = {}
    for field, text in zip(fields, texts, strict=True):
        if text:
            values[field.name] = _value(field, text)
        elif field.is_required:
            raise InputError(f"{field.name} is required")
    return values


def _value(field: Field, text: str) -> object:
    try:
        value = json.loads(text) if field.kind in _KINDS else text
    except (ValueError, RecursionError):
        value = None
    is_of_kind = field.kind not in _KINDS or type(value) in _KINDS[field.kind][0]
    if not is_of_kind or (field.choices and text not in field.choices):
        raise InputError(f"{field.name} must be {field.hint}")
    return value


def _as_text(value: object) -> str:
    return value if isinstance(value, str) else json.dumps(value)
