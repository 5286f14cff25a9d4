"""What the person has agreed to run, remembered for each project until it changes."""

import hashlib
import json
import os
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Literal

from msgspec import Struct

from screens.app.model.inventory import Item
from simulator.common.atomic import write_atomically
from simulator.common.errors import InputError
from simulator.trace.containment import LEVELS, Level

Consent = Level | Literal["refuse"]
_EARLIER_ANSWERS = {"run": "contained", "isolate": "isolated"}  # as 0.2.0 remembered them
MAX_REMEMBERED = 2000


class TrustQuestion(Struct, frozen=True):
    owner: str  # the project, or the scenario where there is none
    items: Sequence[Item]
    unknown: Sequence[Item]
    level: Level  # that the command line asks for
    mask: Callable[[str], str]
    model_hooks: int = 0  # prompt and agent hooks, which need no consent
    follows_a_save: bool = False


class Trust:
    def __init__(self, owner: str, warn: Callable[[str], None]) -> None:
        self.owner, self._warn = owner, warn
        self.allows_edits = False  # the person is editing: a script may change, so long as its command does not
        self._commands: dict[str, Level] = {}  # agreed to while the app has been open
        state = os.environ.get("XDG_STATE_HOME", "")
        folder = Path(state) if os.path.isabs(state) else Path.home() / ".local/state"
        self._file = folder / "hooksim/trust" / f"{hashlib.sha256(os.fsencode(owner)).hexdigest()[:32]}.json"
        self._remembered = self._read()

    def consent(self, item: Item) -> Level | None:
        if known := self._remembered.get(item.whole):
            self._commands[item.command] = known
        return known or (self._commands.get(item.command) if self.allows_edits else None)

    def grant(self, items: Sequence[Item], consent: Level) -> None:
        """If it cannot be saved, it still holds while the app is open."""
        granted = {item.whole: consent for item in items}
        older = [pair for pair in (self._read() | self._remembered).items() if pair[0] not in granted]
        self._remembered = dict(older[-MAX_REMEMBERED:]) | granted
        self._commands |= {item.command: consent for item in items}
        self._write()

    def forget(self) -> None:
        self._remembered, self._commands = {}, {}
        self._write()

    def _read(self) -> dict[str, Level]:
        try:
            stored = json.loads(self._file.read_bytes())["consents"]
            answers = {digest: _EARLIER_ANSWERS.get(answer, answer) for digest, answer in stored.items()}
            return {digest: level for digest, answer in answers.items() for level in LEVELS if level == answer}
        except (OSError, ValueError, LookupError, TypeError, AttributeError):
            return {}  # so the person is asked again

    def _write(self) -> None:
        with suppress(OSError):  # the writing will say why
            self._file.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        try:
            write_atomically(self._file, json.dumps({"format": 1, "owner": self.owner, "consents": self._remembered}))
        except InputError as error:
            self._warn(f"The answer is not remembered: {error}")
