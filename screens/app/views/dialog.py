"""What dialogs share: a titled box over the screen, and a list whose rows are cut off, not wrapped."""

from collections.abc import Sequence
from typing import Any, ClassVar, Self, TypeVar

from rich.text import Text
from textual.app import App, ComposeResult
from textual.await_complete import AwaitComplete
from textual.binding import Binding, BindingType
from textual.containers import Container, Vertical
from textual.content import Content
from textual.css.query import NoMatches
from textual.events import Event, ScreenResume, ScreenSuspend
from textual.filter import LineFilter
from textual.screen import ModalScreen
from textual.widgets import OptionList
from textual.widgets.option_list import Option

from screens.app.widgets.page_view import PageView
from screens.story.blocks import Page
from screens.text import visible

T = TypeVar("T")
SCROLLING: list[BindingType] = [
    Binding("pagedown,J,shift+down", "scroll_page(5)", priority=True),
    Binding("pageup,K,shift+up", "scroll_page(-5)", priority=True),
]


class Dialog(ModalScreen[T]):
    """Textual's `dismiss` pops whichever screen is on top, so a second Esc would close the session under it."""

    _leaving: tuple[T | None] | None = None

    def dismiss(self, result: T | None = None) -> AwaitComplete:
        if self.app.screen is self:
            return super().dismiss(result)
        self._leaving = self._leaving or (result,)  # once what has opened above it has closed
        return AwaitComplete()

    async def on_event(self, event: Event) -> None:
        """One that is closed while it is being built gets no widgets, but is still told that it is mounted."""
        try:
            await super().on_event(event)
        except NoMatches:
            if self.app.is_running and self in self.app.screen_stack:
                raise

    def on_screen_resume(self) -> None:
        if self._leaving:
            self.dismiss(*self._leaving)

    def action_scroll_page(self, lines: int) -> None:
        self.query_one(PageView).scroll_lines(lines)


class KeptDialog(Dialog[T]):
    """Building a screen takes several frames, so this kind is built once, and filled each time that it opens."""

    BLANK = True
    _left_as: object = None
    _is_laid_out = False

    @classmethod
    def kept(cls, app: App[Any]) -> Self:
        name = cls.__name__
        if app.is_screen_installed(name):
            screen = app.get_screen(name, cls)
            if screen._left_as == (app.theme, app.size) or screen in app.screen_stack:
                screen._leaving = None
                return screen
            app.uninstall_screen(name)
            screen.remove()
        app.install_screen(screen := cls(), name)
        # Textual would add the class for the width later, and then work out every style again.
        screen.add_class(*app.screen.classes & {width for _, width in app.HORIZONTAL_BREAKPOINTS or ()})
        return screen

    def build_ahead(self, app: App[Any]) -> None:
        """Out of sight, so that the key that first opens it has only to lay it out."""
        self._left_as = (app.theme, app.size)
        app._get_screen(self)

    async def on_event(self, event: Event) -> None:
        if isinstance(event, ScreenResume) and not self._is_laid_out:
            self.call_after_refresh(self._reveal)
        if isinstance(event, ScreenResume) and self._left_as in (None, (self.app.theme, self.app.size)):
            event.refresh_styles = False
        elif isinstance(event, ScreenSuspend):
            self._left_as = (self.app.theme, self.app.size)
        await super().on_event(event)

    def _compositor_refresh(self) -> None:
        """Textual lays a new screen out five times, and would paint it after each."""
        if self._is_laid_out:
            super()._compositor_refresh()
        else:
            self._dirty_widgets.clear()

    def _reveal(self) -> None:
        self._is_laid_out = True
        self.refresh()


class Box(Vertical):
    def __init__(self, title: str, keys: str = "") -> None:
        super().__init__()
        self.border_title, self.border_subtitle = Content(visible(title)), Content(keys)


class Menu(OptionList):
    BINDINGS: ClassVar[list[BindingType]] = [Binding("j", "cursor_down"), Binding("k", "cursor_up")]
    _filled: tuple[list[tuple[Text, bool]], str] = ([], "")

    def get_line_filters(self) -> Sequence[LineFilter]:
        return super().get_line_filters() if self.app.no_color else ()

    def fill(self, rows: list[tuple[Text, bool]], highlighted: int | None = None) -> None:
        """Each row says whether it can be chosen. The first that can is highlighted, unless another is named."""
        if (rows, self.app.theme) != self._filled:
            self._filled = (rows, self.app.theme)
            self.set_options(Option(text, disabled=not is_choice) for text, is_choice in rows)
        choices = [number for number, (_, is_choice) in enumerate(rows) if is_choice]
        self.highlighted = highlighted if highlighted in choices else next(iter(choices), None)

    def redraw(self) -> None:
        if self._filled[0]:
            self.fill(self._filled[0], self.highlighted)

    def action_page_up(self) -> None:
        self._turn_page(-1)

    def action_page_down(self) -> None:
        self._turn_page(1)

    def _turn_page(self, direction: int) -> None:
        """Textual's own way crashes on a list that is not laid out yet, or has no room."""
        goal = (self.highlighted or 0) + direction * max(self.size.height, 1)
        choices = [row for row, option in enumerate(self.options) if not option.disabled]
        self.highlighted = min(choices, key=lambda row: (abs(row - goal), -direction * row), default=None)


class ListAndPage(Container):
    def compose(self) -> ComposeResult:
        yield Menu(classes="pane")
        yield PageView().add_class("pane")


class PageDialog(Dialog[None]):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("escape,enter,q,question_mark", "dismiss"),
        Binding("down,j", "scroll_page(1)"),
        Binding("up,k", "scroll_page(-1)"),
        Binding("space", "scroll_page(10)"),
        *SCROLLING,
    ]

    def __init__(self, title: str, page: Page, classes: str | None = None) -> None:
        super().__init__(classes=classes)
        self._title, self._page = title, page

    def compose(self) -> ComposeResult:
        with Box(self._title, "↑↓ scroll · esc closes"):
            yield PageView(self._page)
