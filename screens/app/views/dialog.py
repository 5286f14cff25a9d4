"""What dialogs share: how they close, and a titled box over the screen."""

from typing import Any, Self, TypeVar

from textual.app import App, ComposeResult
from textual.await_complete import AwaitComplete
from textual.binding import Binding, BindingType
from textual.containers import Container, Vertical
from textual.content import Content
from textual.css.query import NoMatches
from textual.events import Event, Key
from textual.screen import ModalScreen
from textual.widgets import Input

from screens.app.views.screen import View
from screens.app.widgets.menu import Menu
from screens.app.widgets.page_view import PageView
from screens.story.blocks import Page
from screens.text import visible

T = TypeVar("T")
SCROLLING: list[BindingType] = [
    Binding("pagedown,J,shift+down", "scroll_page(5)", priority=True),
    Binding("pageup,K,shift+up", "scroll_page(-5)", priority=True),
]
_EDITING_KEYS = {
    binding.key: binding.action
    for binding in Binding.make_bindings(Input.BINDINGS)
    if binding.action.startswith(("delete", "cursor", "home", "end"))
}


class TextInput(Input):
    async def on_key(self, event: Key) -> None:
        """Textual runs an editing key's action later than it takes a letter, which reorders keys that come at once."""
        if action := _EDITING_KEYS.get(event.key):
            event.stop()
            event.prevent_default()
            await self.run_action(action)

    def validate_value(self, value: str) -> str:
        """Textual calls this for each new value. A paste may hold escapes."""
        return visible(value)


class Dialog(View[T], ModalScreen[T]):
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


class KeptDialog(Dialog[T]):
    """Building a screen takes several frames, so this kind is built once, and filled each time that it opens."""

    BLANK = True

    @classmethod
    def kept(cls, app: App[Any]) -> Self:
        if not app.is_screen_installed(cls.__name__):
            app.install_screen(cls(), cls.__name__)
        screen = app.get_screen(cls.__name__, cls)
        screen._leaving = None
        return screen


class Box(Vertical):
    def __init__(self, title: str, keys: str = "") -> None:
        super().__init__()
        self.border_title, self.border_subtitle = Content(visible(title)), Content(keys)


class ListAndPage(Container):
    def compose(self) -> ComposeResult:
        yield Menu(classes="pane")
        yield PageView(classes="pane")


class PageDialog(Dialog[None]):
    BINDINGS = [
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
