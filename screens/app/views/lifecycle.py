"""The lifecycle on the whole screen, with every event. From here, enter leads to an event's firings and hooks."""

from typing import Self

from rich.text import Text
from textual import events
from textual.app import ComposeResult
from textual.binding import Binding
from textual.strip import Strip

from screens.app.model.debugger import Debugger
from screens.app.pages.event import about_event
from screens.app.views.browser import HooksBrowser
from screens.app.views.dialog import SCROLLING, KeptDialog
from screens.app.widgets.bar import Bar, KeyBar
from screens.app.widgets.drawing import Brush
from screens.app.widgets.page_view import PageView, Scroller
from screens.story.blocks import GAP, Page, Spread, heading, line, words
from screens.story.lifecycle import LEGEND, Lifecycle, MapLine, aside, nested
from simulator.common.events import EVENTS
from simulator.common.wording import count

_COLUMNS = (list(nested(list(EVENTS.values()))), aside(list(EVENTS.values())))
_NAMES = [[place.name for place in column if place.kind == "event"] for column in _COLUMNS]
EXPLAINS_FROM = 70  # columns in each half
GAP_BETWEEN = 2
MAX_HOOKS = 20


class WholeMap(Scroller):
    """The loops on the left, and the events that stand aside on the right."""

    lifecycle: Lifecycle | None = None
    chosen = "PreToolUse"

    def compose_lines(self, brush: Brush) -> list[Strip]:
        lifecycle, half = self.lifecycle, (brush.width - GAP_BETWEEN) // 2
        if lifecycle is None:
            return []
        row = max(y for column in _COLUMNS for y, place in enumerate(column) if place.name == self.chosen)
        self.keep_in_view(row, above=row if row < 3 else 1, below=1)

        def cell(column: list[MapLine], y: int) -> Text:
            if y >= len(column):
                return Text(" " * half)
            text = lifecycle.line(column[y], half, explains=half >= EXPLAINS_FROM)
            if column[y].name == self.chosen:
                text.stylize("selected")
                text.highlight_words([self.chosen], "accent.badge")
            return text

        def row_at(y: int, thumb: bool) -> Strip:
            places = [column[y] for column in _COLUMNS if y < len(column)]
            names = [place.name for place in places]
            facts = [(name == self.chosen, name == lifecycle.here, lifecycle.standing(name)) for name in names]
            cells = (cell(column, y) for column in _COLUMNS)
            return brush.kept((y, *facts), lambda: Text(" " * GAP_BETWEEN).join(cells), thumb=thumb)

        return self.window(max(map(len, _COLUMNS)), row_at)

    def event_at(self, click: events.Click) -> str | None:
        offset = click.get_content_offset(self)
        places = _COLUMNS[offset.x >= self.size.width // 2][self._top + offset.y :][:1] if offset else []
        return next((place.name for place in places if place.kind == "event"), None)


class LifecycleScreen(KeptDialog[int | None]):
    """Its result is the firing to jump to."""

    BINDINGS = [
        Binding("escape,l,q", "dismiss"),
        Binding("up,k", "move(-1)"),
        Binding("down,j", "move(1)"),
        Binding("left,right,tab", "cross"),
        Binding("enter,space", "open"),
        Binding("question_mark", "app.help"),
        *SCROLLING,
    ]

    def __init__(self) -> None:
        super().__init__()
        self._map = WholeMap(classes="pane")

    def at(self, debugger: Debugger, event: str = "") -> Self:
        assert debugger.cursor
        self._debugger, self._cursor = debugger, debugger.cursor
        self._map.lifecycle = self._lifecycle = Lifecycle(self._cursor.recording, self._cursor.position)
        self._map.chosen = next(name for name in (event, self._lifecycle.here, self._map.chosen) if name in EVENTS)
        if self.is_mounted:
            self._choose(self._map.chosen)
        return self

    def compose(self) -> ComposeResult:
        yield Bar(id="header")
        yield self._map
        yield PageView(can_tighten=True, classes="pane")
        yield KeyBar(
            ("↑↓←→", "Choose", "move(1)"), ("enter", "Firings, hooks, or fire it", "open"), ("esc", "Close", "dismiss")
        )

    def on_mount(self) -> None:
        title = words(("The lifecycle", "accent.bold"), (f"  {count(len(EVENTS), 'event')}", "quiet"))
        self.query_one(Bar).show(Spread(title, words((f"▶ here  {LEGEND}", "quiet"))))
        self._choose(self._map.chosen)

    def on_click(self, click: events.Click) -> None:
        if (event := self._map.event_at(click)) == self._map.chosen:
            self.action_open()
        elif event:
            self._choose(event)

    def action_move(self, by: int) -> None:
        names = [name for column in _NAMES for name in column]
        self._choose(names[(names.index(self._map.chosen) + by) % len(names)])

    def action_cross(self) -> None:
        own, other = _NAMES if self._map.chosen in _NAMES[0] else reversed(_NAMES)
        self._choose(other[min(own.index(self._map.chosen), len(other) - 1)])

    def action_open(self) -> None:
        def leave(firing: int | None) -> None:
            if firing is not None or self._debugger.is_busy or self._debugger.cursor is not self._cursor:
                self.dismiss(firing)

        if self.app.screen is self:
            self.app.push_screen(HooksBrowser.kept(self.app).at(self._debugger, self._map.chosen), leave)

    def _choose(self, event: str) -> None:
        self._map.chosen = event
        self._map.redraw()
        page = self.query_one(PageView)
        page.entitle(event)
        page.show(self._page(event))

    def _page(self, event: str) -> Page:
        standing, recording = self._lifecycle.standing(event), self._cursor.recording
        figures = {"refused": standing.refused, "with a hook that failed": standing.failed}
        so_far = [
            f"fired {count(standing.fired, 'time')} so far",
            *(f"{n:,} {what}" for what, n in figures.items() if n),
        ]
        page: Page = [*about_event(event)[1:], GAP, heading(count(standing.hooks, "hook"), ", ".join(so_far))]
        for hook in [hook for hook in recording.hooks.values() if hook.event == event][:MAX_HOOKS]:
            state = (f"  it can never run: {hook.off.why}", "bad") if hook.off else ""
            page.append(line(("◆ ", "context"), hook.name, (f"  {hook.matcher or ''}", "person"), state))
        return page
