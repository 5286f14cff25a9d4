"""The inspector's pane: its tabs, and which hook is selected."""

from screens.app.model.cursor import Cursor
from screens.app.pages.inspector import TABS, Inspection
from screens.app.widgets.page_view import PageView
from screens.story.blocks import clickable, words


class Inspector(PageView):
    inspection: Inspection | None = None
    _tab = 0
    _chosen: str | None = None
    _subject: object = None
    _state: object = None

    def explain(self, cursor: Cursor) -> None:
        subject = (cursor, cursor.position, self._tab, self._chosen if TABS[self._tab] == "Source" else None)
        state = (subject, self._chosen, cursor.reached)
        if state == self._state:
            return
        self.inspection = Inspection(cursor, self._chosen)
        self.show(self.inspection.page(TABS[self._tab]), subject != self._subject)
        self._subject, self._state = subject, state
        tabs = (
            clickable(
                words((f" {name} ", "accent.badge" if number == self._tab else "quiet.bold")),
                f"screen.open_tab({number})",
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

    def _show_again(self) -> None:
        if self.inspection:
            self.explain(self.inspection.cursor)
