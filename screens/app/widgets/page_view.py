"""Lines that scroll, and a page made of them."""

from collections.abc import Callable

from rich.console import Group
from textual import events
from textual.geometry import Size, clamp
from textual.strip import Strip

from screens.app.widgets.drawing import Brush, Canvas
from screens.story.blocks import GAP, Lines, Page

ROOMY = 14
WHEEL_LINES = 2


class Scroller(Canvas):
    """Its right side is its scroll bar, so no change of length has the screen laid out again."""

    _top = _length = 0
    _followed: object = None

    def window(self, length: int, line_at: Callable[[int, bool], Strip]) -> list[Strip]:
        """The lines that are in view, of so many. `line_at` is told whether the thumb is beside its line."""
        height = self.brush.height
        hidden = max(length - height, 0)
        self._length, self._top = length, clamp(self._top, 0, hidden)
        size = max(height**2 // length, 1) if hidden else 0
        start = self._top + round((height - size) * self._top / max(hidden, 1))
        return [line_at(y, start <= y < start + size) for y in range(self._top, min(self._top + height, length))]

    def keep_in_view(self, row: int, above: int, below: int) -> None:
        """With so many lines around it, if they fit. Once for each row, so that the wheel can leave it behind."""
        if self._followed != (wanted := (row, height := self.brush.height)):
            lowest = row + 1 + min(below, height // 2) - height
            self._followed, self._top = wanted, clamp(self._top, lowest, max(row - above, lowest))

    def scroll_lines(self, lines: int) -> None:
        self._top += lines
        self.redraw()

    def on_mouse_scroll_down(self) -> None:
        self.scroll_lines(WHEEL_LINES)

    def on_mouse_scroll_up(self) -> None:
        self.scroll_lines(-WHEEL_LINES)

    def on_mouse_down(self, event: events.MouseDown) -> None:
        if event.x == self.outer_size.width - 1:
            self.capture_mouse()
            self.on_mouse_move(event)

    def on_mouse_move(self, event: events.MouseEvent) -> None:
        if self.app.mouse_captured is self:
            share = (event.y - self.gutter.top) / max(self.size.height - 1, 1)
            self.scroll_lines(round(share * (self._length - self.size.height)) - self._top)

    def on_mouse_up(self) -> None:
        self.release_mouse()


class PageView(Scroller):
    def __init__(self, page: Page | None = None, can_tighten: bool = False, classes: str | None = None) -> None:
        """With `can_tighten`, blank lines go where there is little room."""
        super().__init__(classes=classes)
        self._page, self._can_tighten = page or [], can_tighten
        self._drawn: tuple[object, Lines] = None, []

    def show(self, page: Page, from_the_top: bool = True) -> None:
        self._page, self._drawn = page, (None, [])
        if from_the_top:
            self._top = 0
        self.refit()

    @property
    def overflows(self) -> bool:
        return len(self._lines(self.size.width, is_tight=False)) > self.size.height

    def get_content_height(self, container: Size, viewport: Size, width: int) -> int:
        return len(self._lines(width, is_tight=False))

    def compose_lines(self, brush: Brush) -> list[Strip]:
        lines = self._lines(brush.width, self._can_tighten and brush.height < ROOMY)
        return self.window(len(lines), lambda y, thumb: brush.finish(lines[y], thumb=thumb))

    def _lines(self, width: int, is_tight: bool) -> Lines:
        if self._drawn[0] != (shape := (width, is_tight, self.brush.theme)):
            lines = self.brush.draw(Group(*(part for part in self._page if not (is_tight and part is GAP))), width)
            while lines and not any(segment.text.strip() for segment in lines[-1]):
                lines.pop()
            self._drawn = shape, lines
        return self._drawn[1]
