"""Turns as a tree, because a rewind abandons some and goes on from an earlier one."""

from msgspec import Struct

from simulator.common.javascript import Json
from simulator.sessions.lines import string


class ImportedTurn(Struct):
    before: "ImportedTurn | None" = None
    steps: list[Json] = []
    prompt: Json = {}  # the `user` step among them
    mode: str | None = None  # the permission mode, where it is known
    model: str | None = None  # likewise
    tokens: int = 0  # how full its last reply said the context was
    is_over: bool = False  # its prompt is a command, which has done what it does


class Turns:
    def __init__(self) -> None:
        self.current = ImportedTurn()
        self._count = 1
        self._of_line: dict[str, ImportedTurn] = {}

    def rewind_to(self, line: Json) -> None:
        """Goes back to the turn that a prompt follows, which is usually the current one."""
        if string(line.get("uuid")) not in self._of_line:
            self.current = self._of_line.get(string(line.get("parentUuid")), self.current)

    def begin(self, prompt: Json) -> ImportedTurn:
        last = self.current
        self.current = ImportedTurn(last, prompt=prompt, mode=last.mode, model=last.model)
        self._count += 1
        return self.current

    def note(self, line: Json, is_current: bool) -> None:
        """A line that says nothing itself belongs with its parent: after a rewind, it may come before the prompt."""
        if own := string(line.get("uuid")):
            parent = self._of_line.get(string(line.get("parentUuid")), self.current)
            self._of_line[own] = self.current if is_current else parent

    def kept(self) -> tuple[list[Json], int]:
        """The steps that lead to the last turn, and how many turns do not."""
        chain: list[ImportedTurn] = []
        turn: ImportedTurn | None = self.current
        while turn:
            chain.append(turn)
            turn = turn.before
        return [step for turn in reversed(chain) for step in turn.steps], self._count - len(chain)
