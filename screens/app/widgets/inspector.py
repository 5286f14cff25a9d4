"""The inspector's pane: its tabs, and which hook is selected."""

from textual.app import ComposeResult
from textual.containers import Vertical

from screens.app.model.cursor import Cursor
from screens.app.pages.inspector import TABS, Inspection
from screens.app.widgets.drawing import Pane
from screens.app.widgets.page_view import PageView
from screens.story.blocks import clickable, words


class Inspector(Pane, Vertical):
    inspection: Inspection | None = None
    _tab = 0
    _chosen: str | None = None
    _subject: object = None
    _state: object = None

    def compose(self) -> ComposeResult:
        yield PageView(can_tighten=True)

    def show(self, cursor: Cursor) -> None:
        subject = (cursor, cursor.position, self._tab, self._chosen if TABS[self._tab] == "Source" else None)
        state = (subject, self._chosen, cursor.reached, self.app.theme)
        if state == self._state:
            return
        self.inspection = Inspection(cursor, self._chosen)
        self.query_one(PageView).show(self.inspection.page(TABS[self._tab]), subject != self._subject)
        self._subject, self._state = subject, state
        tabs = (
            clickable(
                words((f" {name} ", "accent.badge" if number == self._tab else "quiet")), f"screen.open_tab({number})"
            )
            for number, name in enumerate(TABS)
        )
        self.entitle(words(*tabs), "tab switches · J K scroll")

    def open_tab(self, number: int, is_relative: bool = False) -> None:
        self._tab = (self._tab + number if is_relative else number) % len(TABS)
        self._show_again()

    def select_hook(self, number: int, is_relative: bool = False) -> None:
        if self.inspection and (hook := self.inspection.hook):
            ids = self.inspection.hook_ids
            self._chosen = ids[(ids.index(hook.id) + number if is_relative else number) % len(ids)]
            self._show_again()

    def scroll_lines(self, lines: int) -> None:
        self.query_one(PageView).scroll_lines(lines)

    def _show_again(self) -> None:
        if self.inspection:
            self.show(self.inspection.cursor)
