"""The holes that a project knows of, and has chosen to live with."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from msgspec.structs import replace

from simulator.analysis.diagnosis.silence import KEY
from simulator.audit.kinds import KINDS
from simulator.audit.records import Retry
from simulator.audit.variant import Variant
from simulator.common.errors import InputError
from simulator.common.wording import listing, one_line, suggestion
from simulator.configuration.configuration import Configuration
from simulator.configuration.document import as_list, as_object, read_json
from simulator.permissions.rules import wildcard_matches
from simulator.trace.hooks import Location


class Acceptance(NamedTuple):
    kind: str  # empty for any
    pattern: str  # of the hole's call, or of its deed's

    def covers(self, deed: Variant, variant: Variant) -> bool:
        fits = any(wildcard_matches(self.pattern, call.text) for call in (deed, variant))
        return fits and self.kind in ("", variant.kind)


def read_acceptance(text: object, place: Location | None = None) -> Acceptance:
    """From KIND, Tool(PATTERN), or both. Raises InputError."""
    found = (
        re.fullmatch(r"(?:([a-z-]+)(?: +|$))?(\w+\(.*\)|mcp__\S+)?", text, re.DOTALL) if isinstance(text, str) else None
    )
    if found and any(found.groups()) and (found[1] is None or found[1] in KINDS):
        return Acceptance(found[1] or "", found[2] or "*")
    advice = suggestion(str(text).partition(" ")[0], KINDS) or f" The kinds are {listing(KINDS)}."
    cause = f"cannot accept `{one_line(str(text))}`: name a kind of hole, a call such as Bash(find *), or both.{advice}"
    raise InputError(cause, place.file, place.line) if place else InputError(cause)


def accepted_in(configuration: Configuration) -> list[Acceptance]:
    """Under {"hooksim": {"accept": […]}} in any settings file."""
    documents = (read_json(file.file, configuration.places) for file in configuration.settings.files)
    return [
        read_acceptance(text, document.locate(KEY, "accept"))
        for document in filter(None, documents)
        for text in as_list(as_object(as_object(document.value).get(KEY)).get("accept"))
    ]


def with_acceptance(retry: Retry, deed: Variant, acceptances: Iterable[Acceptance]) -> Retry:
    is_accepted = any(acceptance.covers(deed, retry.call) for acceptance in acceptances)
    return replace(retry, is_accepted=True) if is_accepted else retry
