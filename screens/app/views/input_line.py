"""A line to type in, at the foot of the screen."""

from collections.abc import Callable
from typing import ClassVar

from rich.console import Group
from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Vertical
from textual.content import Content
from textual.widgets import Input

from screens.app.model.typed import Completion
from screens.app.views.dialog import Dialog
from screens.app.widgets.bar import Bar
from screens.story.blocks import line, words
from screens.text import visible
from simulator.common.errors import InputError

MAX_OFFERED = 6


class InputLine(Dialog[None]):
    BINDINGS: ClassVar[list[BindingType]] = [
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
        with Vertical() as box:
            box.border_title, box.border_subtitle = Content(self._title), Content(self._about)
            yield Bar()
            yield Input(visible(self._start), select_on_focus=False, compact=True)

    def on_mount(self) -> None:
        field = self.query_one(Input)
        field.cursor_blink = False
        self.set_focus(field)

    def on_input_changed(self, message: Input.Changed) -> None:
        if message.value != (safe := visible(message.value)):  # a paste may hold escapes
            message.input.value = safe
        self._offers, self._offered = self._complete(safe), 0
        self.action_offer(0)

    def on_input_submitted(self, message: Input.Submitted) -> None:
        try:
            if message.value.strip():
                self._accept(message.value.strip())
        except InputError as error:
            self._say([words((str(error), "warning"))], 2)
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
        self._say(lines, len(lines))

    def action_complete(self) -> None:
        field = self.query_one(Input)
        if offers := self._complete(field.value):
            field.value, caret, _ = offers[self._offered % len(offers)]
            field.cursor_position = caret

    def _say(self, lines: list[Text], height: int) -> None:
        bar = self.query_one(Bar)
        bar.styles.height = height
        bar.show(Group(*lines))
