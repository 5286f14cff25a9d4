"""A page that scrolls."""

from rich.console import Group
from textual.geometry import Size
from textual.scroll_view import ScrollView
from textual.strip import Strip

from screens.app.pages.blocks import Page
from screens.app.widgets.drawing import draw, finish


class PageView(ScrollView, can_focus=False):
    ALLOW_SELECT = False

    def __init__(self, page: Page | None = None, id: str | None = None) -> None:
        super().__init__(id=id)
        self._page, self._width = page or [], 0
        self._lines: list[Strip] = []

    def on_mount(self) -> None:
        self.auto_links = False

    def show(self, page: Page, from_the_top: bool = True) -> None:
        self._page = page
        self._lay_out(self.scrollable_content_region.width)
        if from_the_top:
            self.scroll_to(y=0, animate=False, immediate=True)

    def scroll_lines(self, lines: int) -> None:
        self.scroll_to(y=self.scroll_offset.y + lines, animate=False, immediate=True)

    def on_resize(self) -> None:
        if self.scrollable_content_region.width != self._width:
            self._lay_out(self.scrollable_content_region.width)

    def render_line(self, y: int) -> Strip:
        y += self.scroll_offset.y
        return finish(self, self._lines[y] if y < len(self._lines) else Strip([]))

    def _lay_out(self, width: int) -> None:
        self._width = width
        self._lines = draw(self, Group(*self._page), width) if width else []
        while self._lines and not self._lines[-1].text.strip():
            self._lines.pop()
        self.virtual_size = Size(width, len(self._lines))
        self.refresh()
