"""The record of one tool, and the check of a call's input against it."""

import math
import re
from collections.abc import Callable
from typing import Any, Literal, NamedTuple

from simulator.common.javascript import Json
from simulator.tools.results import blocks_text

Access = Literal["free", "read", "edit", "shell", "ask", "person"]
Offer = Literal["always", "without Bash", "on screen", "with tasks", "with todos", "with PowerShell", "for a handback"]
Parameter = type | tuple[str, ...]  # a JSON type, or the strings that it may be

TYPE_NAMES = {str: "string", float: "number", int: "number", bool: "boolean", list: "array", dict: "object"}


class Tool(NamedTuple):
    name: str
    access: Access = "free"  # what the permission check goes by; "person" always needs them

    # Its input.
    required: dict[str, Parameter] = {}
    optional: dict[str, Parameter] = {}
    strict: bool = True  # whether an unknown parameter is an error
    is_checked: bool = True  # False if hooksim knows no more than its name, and so takes any input
    forms: dict[str, tuple[Callable[[str], bool], str]] = {}  # a test of a parameter's text, and what that asks for
    minimums: dict[str, int] = {}  # a number below its minimum is dropped

    # The parameters that rules and `if` look at.
    command_key: str | None = None
    path_key: str | None = None

    # Its place in a session.
    former_name: str | None = None  # old-tool-names-still-match
    offered: Offer = "always"
    overlaps: bool = False  # with the calls beside it in a batch; a shell's calls do if they only read

    # Its response.
    shape: dict[str, type] = {}  # the keys that a replacement must have (updated-tool-output-must-fit-the-tool)
    text: Callable[[Json], str] | None = None  # what Claude reads of a response that has this shape
    reaches_out: bool = False  # so its result is scripted, and `verify` takes the real one
    is_bookkeeping: bool = False  # its result follows from the session alone, so `import` keeps none

    @property
    def parameters(self) -> dict[str, Parameter]:
        return self.required | self.optional

    @property
    def subject(self) -> str | None:
        """The parameter that says what a call is about."""
        return self.command_key or next(iter(self.required or self.optional), None)

    @property
    def takes_a_file(self) -> bool:
        return self.path_key in self.required

    def coerced(self, given: Json) -> Json:
        """Claude Code takes "5" for a number and "true" for a boolean (near-misses-in-a-tools-input)."""
        meant = {name: _meant(value, self.optional.get(name)) for name, value in given.items()}
        too_small = [
            name for name, least in self.minimums.items() if type(meant.get(name)) is int and meant[name] < least
        ]
        return {name: value for name, value in meant.items() if name not in too_small}

    def faults_in(self, given: Json, allow_unknown: bool = False) -> list[str]:
        missing = [f"`{name}` is missing" for name in self.required if name not in given]
        checked = [name for name in given if name in self.parameters] if allow_unknown or not self.strict else given
        return missing + [f"`{name}` {fault}" for name in checked if (fault := self._fault(name, given[name]))]

    def _fault(self, name: str, value: Any) -> str | None:
        wanted, kind = self.required.get(name) or self.optional.get(name), TYPE_NAMES.get(type(value), "null")
        if wanted is None:
            return "is not one of its parameters"
        if isinstance(wanted, tuple):
            return None if value in wanted else f"must be one of {', '.join(wanted)}"
        if kind != TYPE_NAMES[wanted]:
            return f"must be of type {TYPE_NAMES[wanted]}, not {kind}"
        if (wanted is int and value % 1) or value in (math.inf, -math.inf):
            return "must be a whole number"
        form = self.forms.get(name)
        return f"must be {form[1]}" if form and not form[0](value) else None

    def fits(self, response: Any) -> bool:
        return isinstance(response, dict) and all(isinstance(response.get(k), kind) for k, kind in self.shape.items())

    def text_of(self, response: Any) -> str:
        return self.text(response) if self.text and self.fits(response) else blocks_text(response)


def _meant(value: Any, wanted: Parameter | None) -> Any:
    if wanted is bool and value in ("true", "false"):
        return value == "true"
    is_a_number = wanted in (int, float) and isinstance(value, str) and re.fullmatch("[0-9]{1,15}", value)
    return int(value) if is_a_number else value
