"""A line to type in, at the foot of the screen."""

from collections.abc import Callable

from rich.console import Group
from textual.app import ComposeResult
from textual.binding import Binding
from textual.widgets import Input

from screens.app.model.typed import Completion
from screens.app.views.dialog import Box, Dialog, TextInput
from screens.app.widgets.bar import Bar
from screens.story.blocks import Hang, line, words
from simulator.common.errors import InputError

MAX_OFFERED = 6


class InputLine(Dialog[None]):
    BINDINGS = [
        Binding("escape", "dismiss"),
        Binding("tab", "complete"),
        Binding("down", "offer(1)"),
        Binding("up", "offer(-1)"),
    ]

    def __init__(
        self,
        title: str,
        about: str,
        accept: Callable[[str], None],
        start: str = "",
        complete: Callable[[str], list[Completion]] = lambda _: [],
    ) -> None:
        """If `accept` raises InputError, the line stays open and says why."""
        super().__init__()
        self._title, self._about, self._accept, self._start, self._complete = title, about, accept, start, complete
        self._offers: list[Completion] = []
        self._offered = 0

    def compose(self) -> ComposeResult:
        with Box(self._title, self._about):
            yield Bar(Group())
            yield TextInput(self._start, select_on_focus=False, compact=True)

    def on_mount(self) -> None:
        field = self.query_one(Input)
        field.cursor_blink = False
        self.set_focus(field)

    def on_input_changed(self, message: Input.Changed) -> None:
        self._offers, self._offered = self._complete(message.value), 0
        self.action_offer(0)

    def on_input_submitted(self, message: Input.Submitted) -> None:
        try:
            if message.value.strip():
                self._accept(message.value.strip())
        except InputError as error:
            self.query_one(Bar).show(Hang("", words((str(error), "warning")), 4))
        else:
            self.dismiss()

    def action_offer(self, by: int) -> None:
        self._offered = (self._offered + by) % max(len(self._offers), 1)
        first = max(self._offered - MAX_OFFERED + 1, 0)
        lines = [
            line(
                ("tab ▸ " if number == self._offered else "      ", "accent.bold"),
                (offer.text, "plain.bold" if number == self._offered else "plain"),
                (f"  {offer.about}", "quiet"),
            )
            for number, offer in enumerate(self._offers[first : first + MAX_OFFERED], first)
        ]
        self.query_one(Bar).show(Group(*lines))

    def action_complete(self) -> None:
        field = self.query_one(Input)
        if offers := self._complete(field.value):
            field.value, caret, _ = offers[self._offered % len(offers)]
            field.cursor_position = caret
