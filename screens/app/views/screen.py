"""What all the app's screens share."""

from typing import TypeVar

from textual.events import Compose, Event, ScreenResume
from textual.screen import Screen

from screens.app.widgets.page_view import PageView

T = TypeVar("T")


class View(Screen[T]):
    """Its widgets are styled once. Textual would do it again when it learns the width, and each time that it opens."""

    _styled_in: str | None = None  # a theme

    async def on_event(self, event: Event) -> None:
        if isinstance(event, Compose):
            widths = [name for least, name in self.app.HORIZONTAL_BREAKPOINTS or () if least <= self.app.size.width]
            self.add_class(widths[-1])
            self._styled_in = self.app.theme
        elif isinstance(event, ScreenResume):
            event.refresh_styles, self._styled_in = self._styled_in != self.app.theme, self.app.theme
        await super().on_event(event)

    def action_scroll_page(self, lines: int) -> None:
        self.query_one(PageView).scroll_lines(lines)
