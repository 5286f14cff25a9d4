"""One mistake, where it is, and how to mend it."""

from typing import Literal

from msgspec import Struct
from msgspec.structs import asdict

from simulator.analysis.diagnosis.edits import Edit
from simulator.trace.hooks import Location

# An error is surely wrong. A warning is wrong in some sessions. A hint is a guess.
Severity = Literal["error", "warning", "hint"]
SEVERITIES: tuple[Severity, ...] = ("error", "warning", "hint")


class Finding(Struct, frozen=True):
    name: str
    severity: Severity
    location: Location
    hook: str | None  # its id
    entry: int | None  # the index of the trace's entry that it belongs beside
    message: str  # what will really happen
    fix: str  # advice; any further lines are the corrected text
    edit: Edit | None = None  # the corrected text, where hooksim can write it in
    of_many: str = ""  # the message for several like it, where each would say much the same
    subject: str = ""  # what names it among those

    def published(self) -> dict[str, object]:
        """The fields that JSON has. The others are for hooksim's own use."""
        return {name: value for name, value in asdict(self).items() if name not in ("edit", "of_many", "subject")}
