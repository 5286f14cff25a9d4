"""What an event's hooks come to, and the circumstances that this depends on."""

from collections.abc import Callable
from typing import Any

from msgspec import Struct

from simulator.common.javascript import Json
from simulator.hooks.reading import Reading
from simulator.trace.entries import Context, ContextKind, HookWords, Notice, Terminal
from simulator.trace.hooks import Decision, Skip


class Situation(Struct):
    label: str  # such as PreToolUse:Bash
    interactive: bool
    spill: Callable[[str], str]  # saves text that is too long, and gives its preview
    agent_id: str | None = None
    call_id: str | None = None
    cannot_block: str = ""  # why a block does not count this time
    overridden: str = ""  # why Claude stops even if it is sent back; it is still told
    screen_closed: bool = False
    is_automatic: bool = False  # a compaction that no command asked for
    # For some fields: why a value does not count this time, or nothing if it does.
    objections: dict[str, Callable[[Any], str]] = {}


class Outcome(Struct):
    label: str = ""
    readings: list[Reading] = []  # in the order in which the hooks finished
    decider: Reading | None = None
    halter: Reading | None = None
    fields: Json = {}  # of hookSpecificOutput, as they apply
    givers: dict[str, Reading] = {}  # of those fields
    for_claude: list[Context] = []
    notices: list[Notice] = []
    sequences: list[Terminal] = []
    skipped: list[Skip] = []
    held_up: float = 0  # seconds

    @property
    def decision(self) -> Decision | None:
        return self.decider.decision if self.decider else None

    @property
    def decided_by(self) -> str | None:
        """The hook that decided, or else ended the turn, or answered in the person's place."""
        reading = self.decider or self.halter
        return reading.hook.id if reading else self.giver("decision") or self.giver("action")

    @property
    def blocked(self) -> bool:
        return self.decision == "block"

    @property
    def reason(self) -> str:
        return self.decider.reason if self.decider else ""

    @property
    def blockers(self) -> list[Reading]:
        return [reading for reading in self.readings if reading.decision == "block" and self.blocked]

    @property
    def messages(self) -> list[str]:
        """Each hook's systemMessage."""
        return [message for reading in self.readings if (message := reading.output.get("systemMessage"))]

    def giver(self, name: str) -> str | None:
        return self.givers[name].hook.id if name in self.givers else None

    def tell(
        self, situation: Situation, reading: Reading, said: str | HookWords, form: ContextKind = "reminder"
    ) -> None:
        text, words = (said, None) if isinstance(said, str) else (said.text, said)
        hook, agent_id, call_id = reading.hook.id, situation.agent_id, situation.call_id
        self.for_claude.append(
            Context(text=text, form=form, hook=hook, words=words, agent_id=agent_id, call_id=call_id)
        )
