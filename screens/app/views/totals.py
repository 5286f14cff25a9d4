"""What each hook costs, over many sessions or one. Enter goes to a hook's worst run, or opens a session."""

from collections.abc import Callable, Sequence
from pathlib import Path

from rich.text import Text
from textual import on
from textual.app import ComposeResult
from textual.binding import Binding
from textual.events import Resize

from screens.app import keys
from screens.app.model.cursor import Cursor
from screens.app.model.real_session import RealSession
from screens.app.pages.costs import cost_page, drawn
from screens.app.views.navigation import NavigationScreen
from screens.app.views.screen import View
from screens.app.widgets.bar import Bar, KeyBar
from screens.app.widgets.menu import Menu
from screens.app.widgets.page_view import PageView
from screens.story.blocks import GAP, Page, Spread, facts, heading, line, words
from screens.story.costs import CostTable, on_lower_bounds, remarks_on
from screens.story.sessions import SESSION_HEADER, headline_of, session_row, spans_projects
from screens.text import short_path
from simulator.analysis.costs import HookCost, worst_entry
from simulator.sessions.skimming import SessionTotals
from simulator.sessions.survey import Survey, survey_of

MAX_SESSIONS = 500
_ROOM_BELOW = 13  # lines for the bars and the page
_FRAME = 4  # columns for the border and the padding


class TotalsScreen(View[None]):
    BLANK = True
    BINDINGS = [*keys.bindings(keys.EVERYWHERE), Binding("escape,dollar_sign", "close")]

    def __init__(
        self, survey: Survey, choose: Callable[[RealSession], object], chosen: int | None = None, name: str = ""
    ) -> None:
        """`chosen` is the row to start at. With a `name`, it is of the one session under it, which Esc goes back to."""
        super().__init__()
        self._survey, self._choose, self.chosen, self._of_one = survey, choose, chosen, name
        self._rows: list[HookCost | SessionTotals | None] = []

    def compose(self) -> ComposeResult:
        yield Bar(id="header")
        yield Menu(classes="pane")
        yield PageView(classes="pane")
        yield KeyBar()

    def on_mount(self) -> None:
        title = words(("What hooks cost", "accent.bold"))
        self.query_one(Bar).show(Spread(title, words(self._of_one or headline_of(self._survey))))
        self._fill()

    def on_menu_highlighted(self) -> None:
        self.chosen = self.query_one(Menu).highlighted
        self._explain()

    @on(Menu.Selected)
    def action_open(self) -> None:
        if row := self._row():
            self.action_close()
            file = row.worst_in if isinstance(row, HookCost) else row.file
            self._choose(RealSession(Path(file), goal=row if isinstance(row, HookCost) else None))

    def action_close(self) -> None:
        if self._of_one and self.app.screen is self:
            self.app.pop_screen()

    def _row(self) -> HookCost | SessionTotals | None:
        number = self.query_one(Menu).highlighted
        return None if number is None else self._rows[number]

    @on(Resize)
    def _fill(self) -> None:
        survey, menu = self._survey, self.query_one(Menu)
        table = CostTable(survey.hooks, self.app.size.width - _FRAME, has_charts=True)
        rows: list[tuple[Text, HookCost | SessionTotals | None]] = [(drawn(table.header()), None)]
        rows += [(drawn(table.lines_of(cost)[0]), cost) for cost in survey.hooks]
        if not survey.hooks:
            rows = [(line(("No hook was seen to run.", "quiet")), None)]
        if not self._of_one:
            names_projects, sessions = spans_projects(survey), survey.sessions[:MAX_SESSIONS]
            rows += [(GAP, None), (drawn(SESSION_HEADER), None)]
            rows += [(drawn(session_row(session, names_projects)), session) for session in sessions]
        self._rows = [row for _, row in rows]
        menu.styles.height = min(len(rows) + 2, max(self.app.size.height - _ROOM_BELOW, 6))
        menu.fill([(text, row is not None) for text, row in rows], self.chosen)
        self._explain()

    def _explain(self) -> None:
        row, survey = self._row(), self._survey
        about = cost_page(row, survey.hooks) if isinstance(row, HookCost) else _session_page(row) if row else []
        remarks: Sequence[tuple[str, str]] = list(remarks_on(survey.hooks, survey.never_seen))
        if (logged := sum(session.has_debug_log for session in survey.sessions)) < len(survey.sessions):
            remarks = [*remarks, (on_lower_bounds(len(survey.sessions), logged), "quiet")]
        self.query_one(PageView).show([*about, GAP, heading("In all"), *map(words, remarks)] if remarks else about)
        opens = "Open" if isinstance(row, SessionTotals) else "Go to its worst run"
        way_out = ("esc", "Back", "close") if self._of_one else ("O", "Scenarios", "app.pick")
        self.query_one(KeyBar).show(
            ("↑↓", "Choose", "open"), ("enter", opens, "open"), way_out, ("q", "Quit", "app.quit")
        )


def _session_page(session: SessionTotals) -> Page:
    log = "yes, so every run of a command hook is known" if session.has_debug_log else "none"
    figures = (("Project", short_path(session.project)), ("Transcript", short_path(session.file)), ("Debug log", log))
    return [line((session.title or session.id, "plain.bold")), *facts(figures)]


def totals_under(screen: NavigationScreen, cursor: Cursor) -> TotalsScreen:
    """Of the session that is open, as far as it has been played."""
    recording = cursor.recording

    def choose(session: RealSession) -> None:
        screen.go_to(worst_entry(recording, session.goal) if isinstance(session.goal, HookCost) else None)

    return TotalsScreen(survey_of(recording), choose, name=recording.trace.name or "this session")
