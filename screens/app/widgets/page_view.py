"""A page that scrolls."""

from rich.console import Group
from textual.geometry import Region, Size
from textual.scroll_view import ScrollView
from textual.strip import Strip
from textual.widget import Widget

from screens.app.widgets.drawing import Brush, LinePane, Segments
from screens.story.blocks import GAP, Page

ROOMY = 14


class PageView(LinePane, ScrollView, can_focus=False):
    def __init__(self, page: Page | None = None, can_tighten: bool = False) -> None:
        """With `can_tighten`, blank lines go where there is little room."""
        super().__init__()
        self._can_tighten = can_tighten
        self._page, self._shape = page or [], (0, False)
        self._lines: list[Segments] = []
        self._brush: Brush | None = None  # of the last repaint; a click may come before the first

    def show(self, page: Page, from_the_top: bool = True) -> None:
        self._page = page
        self._lay_out()
        if from_the_top and self.scroll_offset.y:
            self.scroll_to(y=0, animate=False, immediate=True)

    def redraw(self) -> None:
        self._lay_out()

    def scroll_lines(self, lines: int) -> None:
        self.scroll_to(y=self.scroll_offset.y + lines, animate=False, immediate=True)

    def on_resize(self) -> None:
        if self._shape != self._room():
            self._lay_out()

    def render_lines(self, crop: Region) -> list[Strip]:
        self._brush = Brush(self)
        return super().render_lines(crop)

    def render_line(self, y: int) -> Strip:
        y += self.scroll_offset.y
        return (self._brush or Brush(self)).finish(self._lines[y] if y < len(self._lines) else [])

    def _room(self) -> tuple[int, bool]:
        return self.scrollable_content_region.width, self._can_tighten and self.size.height < ROOMY

    def _lay_out(self) -> None:
        width, is_tight = self._shape = self._room()
        parts = (part for part in self._page if not (is_tight and part is GAP))
        old, self._lines = self._lines, Brush(self).draw(Group(*parts), width - 1) if width else []
        while self._lines and not any(segment.text.strip() for segment in self._lines[-1]):
            self._lines.pop()
        size = Size(width, len(self._lines))
        if self.styles.overflow_y != "scroll" or self.virtual_size.width != width:
            self.virtual_size = size
            self.refresh()
            return
        # Its scroll bar is always there, so the screen need not be laid out again, as a new virtual size would have it.
        top, bottom = self.scroll_offset.y, self.scroll_offset.y + self.size.height
        self.set_reactive(Widget.virtual_size, size)
        self.vertical_scrollbar.window_virtual_size = max(size.height, self.size.height)  # a change repaints it
        self.refresh_differences(old[top:bottom], self._lines[top:bottom])
        if top > self.max_scroll_y:
            self.scroll_lines(0)
