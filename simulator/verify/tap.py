"""The tap: one more hook on every event, which saves its stdin. Both sides are watched through it."""

import json
import shlex
from contextlib import suppress
from pathlib import Path

from simulator.common.events import EVENTS
from simulator.common.javascript import Json
from simulator.configuration.document import as_list, as_object
from simulator.workspace.workspace import Workspace

# A hook on a worktree event replaces git. The recordings do not watch PreSkillShellCommand.
_UNTAPPED = ("WorktreeCreate", "WorktreeRemove", "PreSkillShellCommand")


class Tap:
    def __init__(self, workspace: Workspace) -> None:
        self.folder = workspace.state / "tap"
        self.marks = self.folder / "marks"  # a case's own hooks append to it, as $MARKS
        self._order = self.folder / "order"
        self.command = f"cd {shlex.quote(str(self.folder))} && echo $$ >> order && cat > $$"

    def install(self, file: Path, beside: Json | None = None) -> Path:
        """Writes the tap into a settings file, beside any other settings."""
        for folder in (self.folder, file.parent):
            folder.mkdir(parents=True, exist_ok=True)
        self.marks.touch()
        self._order.touch()
        hook = {"type": "command", "command": self.command}
        settings = beside or {}
        hooks = dict(as_object(settings.get("hooks")))
        for event in (event for event in EVENTS if event not in _UNTAPPED):
            hooks[event] = [*as_list(hooks.get(event)), {"hooks": [hook]}]
        file.write_text(json.dumps(settings | {"hooks": hooks}))
        return file

    def count(self) -> int:
        return self._order.read_bytes().count(b"\n")

    def events(self) -> list[Json]:
        events = []
        for name in self._order.read_text().split():
            with suppress(FileNotFoundError, ValueError):  # the session ended before it had the whole payload
                events.append(json.loads((self.folder / name).read_bytes()))
        return events

    def marked_lines(self) -> list[str]:
        return self.marks.read_text(errors="replace").splitlines()
