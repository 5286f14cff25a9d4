"""The dialog that sets breakpoints."""

from rich.text import Text
from textual import on
from textual.app import ComposeResult
from textual.binding import Binding

from screens.app.model.breakpoints import Breakpoints
from screens.app.model.cursor import Cursor
from screens.app.views.dialog import Box, Dialog
from screens.app.widgets.menu import Menu
from screens.story.blocks import heading, line
from simulator.common.events import EVENTS
from simulator.tools.catalog import TOOLS
from simulator.trace.entries import Fired
from simulator.trace.index import Topic

_ANY_BLOCK = None


class BreakpointsDialog(Dialog[None]):
    BINDINGS = [
        Binding("escape,b,q", "dismiss"),
        Binding("space", "switch"),
        Binding("x", "clear"),
    ]

    def __init__(self, cursor: Cursor, breakpoints: Breakpoints) -> None:
        super().__init__()
        self._hooks, self._breakpoints = cursor.recording.hooks, breakpoints
        self._rows: list[str | Topic | None] = [_ANY_BLOCK]  # a string is a heading
        for title, topics in _sections(cursor).items():
            self._rows += [title, *topics] if topics else []

    def compose(self) -> ComposeResult:
        with Box("Where r stops", "space switches · x clears all · esc closes"):
            yield Menu()

    def on_mount(self) -> None:
        self._fill()

    @on(Menu.Selected)
    def action_switch(self) -> None:
        row = self._rows[self.query_one(Menu).highlighted or 0]
        if row is _ANY_BLOCK:
            self._breakpoints.any_block ^= True
        elif isinstance(row, tuple):
            self._breakpoints.topics ^= {row}
        self._fill()

    def action_clear(self) -> None:
        self._breakpoints.topics, self._breakpoints.any_block = set(), False
        self._fill()

    def _fill(self) -> None:
        menu = self.query_one(Menu)
        menu.fill([(self._text(row), not isinstance(row, str)) for row in self._rows], menu.highlighted)

    def _text(self, row: str | Topic | None) -> Text:
        if isinstance(row, str):
            return heading(row)
        is_on = row in self._breakpoints.topics if row else self._breakpoints.any_block
        name, remark = row[1] if row else "Any block or denial", ""
        if row and row[0] == "hook":
            hook = self._hooks[name]
            name, remark = hook.name, " · ".join(filter(None, (hook.event, hook.matcher)))
        return line(("◉ ", "bad.bold") if is_on else ("○ ", "faint"), name, (f"  {remark}", "quiet"))


def _sections(cursor: Cursor) -> dict[str, list[Topic]]:
    recording, here = cursor.recording, list[Topic]()
    entry, call = recording.entries[cursor.position], recording.call_at(cursor.position)
    if isinstance(entry, Fired):
        here += [("event", entry.event), *(("hook", hook) for hook in entry.hooks)]
    if call:
        here.append(("tool", call.start.tool))
    called = (
        line.text.partition("(")[0] for line in recording.script if ".tools." in line.path or ".each." in line.path
    )
    tools = [name for name in dict.fromkeys(called) if name in TOOLS or name.startswith("mcp__")]
    tools += [name for kind, name in recording.about if kind == "tool"]
    used = [hook.event for hook in recording.hooks.values() if hook.event in EVENTS]
    return {
        "This row": here,
        "Hooks": [("hook", hook.id) for hook in recording.hooks.values() if not hook.off],
        "Tools": [("tool", name) for name in dict.fromkeys(tools)],
        "Events": [("event", name) for name in dict.fromkeys([*used, *EVENTS])],
    }
