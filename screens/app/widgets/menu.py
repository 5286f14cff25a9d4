"""A list to choose from. Its rows are cut off, not wrapped."""

from dataclasses import dataclass
from typing import ClassVar

from rich.segment import Segment
from rich.text import Text
from textual import events
from textual.binding import Binding, BindingType
from textual.geometry import Size
from textual.message import Message
from textual.strip import Strip

from screens.app.widgets.drawing import Brush
from screens.app.widgets.page_view import Scroller
from screens.story.blocks import line


class Menu(Scroller, can_focus=True):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("down,j", "move(1)"),
        Binding("up,k", "move(-1)"),
        Binding("pagedown", "turn_page(1)"),
        Binding("pageup", "turn_page(-1)"),
        Binding("home", "end(0)"),
        Binding("end", "end(-1)"),
        Binding("enter", "select"),
    ]

    @dataclass
    class Highlighted(Message):
        row: int

    @dataclass
    class Selected(Message):
        row: int

    highlighted: int | None = None
    _rows: list[Text] = []
    _choices: list[int] = []

    def fill(self, rows: list[tuple[Text, bool]], highlighted: int | None = None) -> None:
        """Each row says whether it can be chosen. The first that can is highlighted, unless another is named."""
        self._rows, self._followed = [line(" ", text) for text, _ in rows], None
        self._choices = [number for number, (_, is_choice) in enumerate(rows) if is_choice]
        self._highlight(highlighted if highlighted in self._choices else next(iter(self._choices), None))
        if self.styles.is_auto_height:
            self.refit()

    def get_content_height(self, container: Size, viewport: Size, width: int) -> int:
        return len(self._rows)

    def compose_lines(self, brush: Brush) -> list[Strip]:
        def row_at(number: int, thumb: bool) -> Strip:
            segments = brush.draw(self._rows[number], brush.width - 1)[0]
            if number != self.highlighted:
                return brush.finish(segments, thumb=thumb)
            return brush.finish(Segment.apply_style(segments, brush.style("chosen")), "selected", thumb)

        if (row := self.highlighted) is not None:
            self.keep_in_view(row, above=row if row == self._choices[0] else 1, below=0)  # with its heading
        return self.window(len(self._rows), row_at)

    def action_move(self, by: int) -> None:
        if self.highlighted is not None:
            self._highlight(self._choices[(self._choices.index(self.highlighted) + by) % len(self._choices)])

    def action_turn_page(self, direction: int) -> None:
        goal = (self.highlighted or 0) + direction * max(self.size.height, 1)
        self._highlight(min(self._choices, key=lambda row: (abs(row - goal), -direction * row), default=None))

    def action_end(self, which: int) -> None:
        self._highlight(self._choices[which] if self._choices else None)

    def action_select(self) -> None:
        if self.highlighted is not None:
            self.post_message(self.Selected(self.highlighted))

    def on_click(self, event: events.Click) -> None:
        offset, is_on_the_bar = event.get_content_offset(self), event.x == self.outer_size.width - 1
        if offset is not None and not is_on_the_bar and self._top + offset.y in self._choices:
            self._highlight(self._top + offset.y)
            self.action_select()

    def _highlight(self, row: int | None) -> None:
        self.highlighted = row
        self.redraw()
        if row is not None:
            self.post_message(self.Highlighted(row))
