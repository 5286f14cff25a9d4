"""The /hooks browser."""

from collections.abc import Callable
from functools import partial
from typing import Self

from textual import on
from textual.app import ComposeResult
from textual.binding import Binding

from screens.app import desktop
from screens.app.model.debugger import Debugger
from screens.app.model.live import LiveDebugger
from screens.app.pages.catalog import Branch, Catalog, Choice
from screens.app.views.dialog import SCROLLING, KeptDialog, ListAndPage
from screens.app.views.input_line import InputLine
from screens.app.widgets.bar import Bar, KeyBar
from screens.app.widgets.menu import Menu
from screens.app.widgets.page_view import PageView
from screens.story.blocks import line
from simulator.trace.hooks import Hook


class HooksBrowser(KeptDialog[int | None]):
    """Its result is the firing to jump to."""

    BINDINGS = [
        Binding("escape,left", "up"),
        Binding("right", "open"),
        Binding("h,q", "dismiss"),
        Binding("slash", "search", priority=True),
        Binding("m", "mute"),
        Binding("e", "edit"),
        Binding("b", "break"),
        Binding("question_mark", "app.help"),
        *SCROLLING,
    ]

    _previewed: object = None

    def at(self, debugger: Debugger, event: str | None = None) -> Self:
        """With `event`, it opens at that event's firings and hooks."""
        assert debugger.cursor
        self._debugger, self._live = debugger, debugger if isinstance(debugger, LiveDebugger) else None
        self._catalog = Catalog(debugger.cursor, self._live.options.muted if self._live else ())
        self._trail: list[tuple[Branch, int | None]] = []  # the levels above, each with the row that was opened
        fire = partial(self._fire, event) if event and self._live else None
        self._level = self._catalog.one_event(event, fire) if event else self._catalog.all_hooks()
        if self.is_mounted:
            self._show(self._level)
        return self

    def compose(self) -> ComposeResult:
        yield Bar(id="header")
        yield ListAndPage()
        yield KeyBar(
            ("enter", "Open", "open"),
            ("/", "Search", "search"),
            ("m", "Mute", "mute"),
            ("e", "Edit", "edit"),
            ("b", "Break", "break"),
            ("pgdn", "Scroll", "scroll_page(5)"),
            ("esc", "Back", "up"),
            ("h", "Close", "dismiss"),
        )

    def on_mount(self) -> None:
        self._show(self._level)

    @on(Menu.Selected)
    def action_open(self) -> None:
        choice = self._choice()
        if choice and choice.opens:
            self._descend(choice.opens)
        elif choice and choice.does:
            choice.does()
        elif choice:
            self.dismiss(choice.entry)

    def action_up(self) -> None:
        if self._trail:
            self._show(*self._trail.pop())
        else:
            self.dismiss()

    async def action_search(self) -> None:
        def search(text: str) -> None:
            self._descend(lambda: self._catalog.all_hooks(text))

        await self.app.push_screen(InputLine("Search", "events, matchers, commands and the text of scripts", search))

    def action_mute(self) -> None:
        if self._live is None:
            self.notify("This is a saved trace: no hook runs here.")
        elif hook := self._hook():
            self._live.toggle_mute(hook)
            self.dismiss()

    def action_edit(self) -> None:
        if hook := self._hook():
            desktop.edit(self.app, hook.source_location)
            self.dismiss()

    def action_break(self) -> None:
        if hook := self._hook():
            topics = self._debugger.breakpoints.topics
            topics ^= {("hook", hook.id)}
            self.notify(f"r {'stops' if ('hook', hook.id) in topics else 'no longer stops'} where {hook.name} runs.")

    def _fire(self, event: str) -> None:
        if self._live:
            self._live.provoke(event)
            self.dismiss()

    def _choice(self) -> Choice | None:
        row = self.query_one(Menu).highlighted
        return None if row is None else self._level.choices[row]

    def _hook(self) -> Hook | None:
        choice = self._choice()
        hook = self._level.hook or (choice.hook if choice else None)
        if hook is None:
            self.notify("Move to a hook first.")
        return hook

    def _descend(self, opens: Callable[[], Branch]) -> None:
        self._trail.append((self._level, self.query_one(Menu).highlighted))
        self._show(opens())

    def _show(self, level: Branch, row: int | None = None) -> None:
        self._level = level
        above = "".join(f"{each.title} › " for each, _ in self._trail[-1:])
        self.query_one(Bar).show(line((above, "quiet"), (level.title, "accent.bold"), f"  {level.remark}"))
        menu = self.query_one(Menu)
        menu.fill([(choice.text, not choice.is_heading) for choice in level.choices], row)
        if menu.display != bool(level.choices):
            menu.display = bool(level.choices)
        self.set_focus(menu if level.choices else None, scroll_visible=False)
        self._preview()

    @on(Menu.Highlighted)
    def _preview(self) -> None:
        choice = self._choice()
        if self._previewed is not (choice or self._level):
            self._previewed = choice or self._level
            self.query_one(PageView).show(choice.preview() if choice and choice.preview else self._level.about)
