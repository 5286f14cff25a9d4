"""The command palette. It filters as a key is read, so a burst of keys means the same as typing them slowly."""

from collections.abc import Sequence

from textual.app import ComposeResult
from textual.binding import Binding
from textual.events import Click
from textual.fuzzy import Matcher
from textual.widgets import Input

from screens.app.keys import Key
from screens.app.views.dialog import Box, Dialog, TextInput
from screens.app.widgets.menu import Menu
from screens.story.blocks import line

PaletteItem = tuple[str, Key]  # with the name of its group
_MOVES = {"up": "move(-1)", "down": "move(1)", "pageup": "turn_page(-1)", "pagedown": "turn_page(1)"}


class Palette(Dialog[str]):
    """It gives back the action that was chosen."""

    AUTO_FOCUS = "Input"
    BINDINGS = [
        Binding("escape", "dismiss"),
        *(Binding(key, f"move('{move}')") for key, move in _MOVES.items()),
    ]

    def __init__(self, commands: Sequence[PaletteItem]) -> None:
        super().__init__()
        self._commands, self._shown = commands, list(commands)

    def compose(self) -> ComposeResult:
        with Box("Commands", "↑↓ choose · enter runs · esc closes"):
            yield TextInput(placeholder="Search for a command…", compact=True)
            yield Menu()

    def on_mount(self) -> None:
        field = self.query_one(Input)
        field.cursor_blink = self.query_one(Menu).can_focus = False
        self.set_focus(field)
        self._show("")

    def on_input_changed(self, message: Input.Changed) -> None:
        self._show(message.value.strip()[:80])

    def on_input_submitted(self) -> None:
        self._choose(self.query_one(Menu).highlighted)

    def on_menu_selected(self, message: Menu.Selected) -> None:
        self._choose(message.row)

    def on_click(self, click: Click) -> None:
        if click.widget is self:
            self.dismiss()

    async def action_move(self, move: str) -> None:
        await self.query_one(Menu).run_action(move)

    def _choose(self, row: int | None) -> None:
        if row is not None and row < len(self._shown):
            self.dismiss(self._shown[row][1].action)

    def _show(self, query: str) -> None:
        matcher = Matcher(query)
        scores = {command: matcher.match(command[1].about) if query else 1 for command in self._commands}
        self._shown = sorted((command for command in scores if scores[command]), key=lambda command: -scores[command])
        rows = [
            (line((f"{key.about:<46}", "plain"), (f"{group} · {key.shown}" if key.keys else group, "quiet")), True)
            for group, key in self._shown
        ]
        self.query_one(Menu).fill(rows or [(line(("No command matches", "quiet")), False)])
