"""A whole trace: what was played, where, and the entries."""

from typing import TypeVar

from msgspec import Struct

from simulator.common import version
from simulator.trace.containment import Containment
from simulator.trace.entries import Checked, Configured, Discovered, Entry
from simulator.trace.hooks import Hook
from simulator.trace.secrets import Secrets

FORMAT = 1
E = TypeVar("E", bound=Entry)


class ScriptLine(Struct, frozen=True):
    """A step or a call of the scenario."""

    path: str  # such as steps.3.tools.0
    line: int
    text: str
    depth: int = 0  # how many subagents deep it is
    caption: str = ""


class RecordOrigin(Struct, frozen=True):
    """The files that the record of a real session was read from."""

    transcript: str
    debug_log: str | None = None  # if there is one that has hooks' runs


class Trace(Struct, kw_only=True, dict=True):
    format: int = FORMAT
    hooksim: str = version.HOOKSIM
    claude_code: str = version.CLAUDE_CODE
    name: str
    description: str = ""
    scenario: str | None = None  # its file
    mode: str = "interactive"
    project: str | None = None
    workspace: str
    home: str
    containment: Containment = Containment()
    record: RecordOrigin | None = None  # for a real session, in which hooksim ran nothing
    has_policy: bool = True  # or else it was played with the policy off, whatever its settings hold
    script: tuple[ScriptLine, ...] = ()
    entries: list[Entry] = []

    def __post_init__(self) -> None:
        self.secrets = Secrets(entries=self.entries)  # not a field, so it is never written out

    def of(self, kind: type[E]) -> list[E]:
        return [entry for entry in self.entries if isinstance(entry, kind)]

    def hooks(self) -> dict[str, Hook]:
        """Every hook that was configured at some time, by id."""
        configured = {hook.id: hook for loaded in self.of(Configured) for hook in loaded.hooks}
        return configured | {found.hook.id: found.hook for found in self.of(Discovered)}

    def unplayed(self) -> list[str]:
        """The hooks modules and the policy helper that were in force at some time. Each could change any verdict."""
        return list(dict.fromkeys(name for loaded in self.of(Configured) for name in loaded.unplayed))

    def failures(self) -> list[Checked]:
        return [check for check in self.of(Checked) if not check.passed]
