"""Watches what real commands do to the files that they name, or that the scenario says they write."""

import os
from collections.abc import Iterable
from pathlib import Path

from simulator.permissions.bash.reading import only_reads
from simulator.permissions.shell import split
from simulator.scenario.steps import Call
from simulator.session.fixture import Fixture
from simulator.tools.catalog import PATH_KEYS

_LARGEST = 1_000_000


class SideEffects:
    def __init__(self, fixture: Fixture) -> None:
        self.changes: dict[str, dict[str, str | None]] = {}  # by a call's path: new contents, by the file's name
        self._fixture = fixture
        self._before: dict[str | None, list[tuple[Call, dict[str, bytes | None]]]] = {}

    def begin(self, agent: str | None, batch: list[Call]) -> None:
        """In a batch, a file that two calls name could have been changed by either."""
        taken = {self._place(str(call.input[key])) for call in batch for key in PATH_KEYS if key in call.input}
        taken |= {self._place(name) for call in batch for name in call.writes}
        self._before[agent] = []
        for call in (call for call in batch if call.tool == "Bash" and isinstance(call.input.get("command"), str)):
            named = {self._place(name): name for name in _names(call.input["command"])}
            own = [name for place, name in named.items() if place not in taken and self._fixture.workspace.holds(place)]
            taken |= named.keys()
            self._before[agent].append((call, {name: self._read(name) for name in [*call.writes, *own]}))

    def end(self, agent: str | None) -> None:
        for call, before in self._before.pop(agent, []):
            after = {name: self._read(name) for name in before}
            self.changes[call.place.path] = {
                name: None if content is None else content.decode(errors="replace")
                for name, content in after.items()
                if content != before[name] or (name in call.writes and _is_as_scripted(content, call.writes[name]))
            }

    def _place(self, name: str) -> Path:
        return self._fixture.places.expand(name, self._fixture.workspace.root)

    def _read(self, name: str) -> bytes | None:
        path = self._place(name)
        if os.path.isfile(path) and os.access(path, os.R_OK):
            with path.open("rb") as file:
                return file.read(_LARGEST)
        return b"" if os.path.exists(path) and not os.path.isdir(path) else None


def _names(command: str) -> Iterable[str]:
    line = split(command)
    words = [word for one in line.commands if not only_reads(one) for word in one.words[1:]]
    return (word for word in [*line.written, *words] if word and "\0" not in word)


def _is_as_scripted(content: bytes | None, scripted: object) -> bool:
    return content == (scripted.encode(errors="replace") if isinstance(scripted, str) else scripted)
