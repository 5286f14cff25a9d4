"""A list to choose from. Its rows are cut off, not wrapped."""

from typing import ClassVar

from rich.segment import Segment
from rich.text import Text
from textual import events
from textual.binding import Binding, BindingType
from textual.geometry import Size, clamp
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

    class Highlighted(Message):
        def __init__(self, row: int) -> None:
            super().__init__()
            self.row = row

    class Selected(Message):
        def __init__(self, row: int) -> None:
            super().__init__()
            self.row = row

    highlighted: int | None = None
    _rows: list[Text] = []
    _choices: list[int] = []
    _followed: object = None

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
        def row(number: int) -> list[Segment]:
            segments = brush.draw(self._rows[number], brush.width - 1)[0]
            emphasis = brush.style("chosen") if number == self.highlighted else None
            return list(Segment.apply_style(segments, emphasis))

        if self.highlighted is not None and self._followed != (self.highlighted, brush.height):
            self._followed = (self.highlighted, brush.height)
            heading = 0 if self.highlighted == self._choices[0] else self.highlighted - 1  # above it stays in view
            lowest = self.highlighted + 1 - brush.height
            self._top = clamp(self._top, lowest, max(heading, lowest))
        return self.window(brush, len(self._rows), row, self.highlighted)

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
