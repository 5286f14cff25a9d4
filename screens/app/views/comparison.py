"""Two policies side by side: what differs, and both transcripts at that point."""

from collections.abc import Sequence
from functools import cache

from rich.console import Group
from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Container

from screens.app import keys
from screens.app.model.cursor import Cursor, to_end_of_beat
from screens.app.model.recording import Recording
from screens.app.pages.inspector import Inspection
from screens.app.views.dialog import PageDialog
from screens.app.views.screen import View
from screens.app.widgets.bar import Bar, KeyBar
from screens.app.widgets.menu import Menu
from screens.app.widgets.transcript import Transcript
from screens.story.blocks import Hang, Spread, heading, line, words
from screens.story.differences import SOME_NOT_PLAYED
from screens.text import visible
from simulator.analysis.comparison import Comparison, Difference
from simulator.common.wording import as_typed, count, one_line
from simulator.trace.trace import Trace

_TONES = {"refused": "bad", "failure": "bad", "allowed": "warning", "unasked": "warning", "slower": "warning"}
ANCHOR = 3  # the line on which both sides have the step or call that differs
_VIEWS = {"both": "", "person": "the person's view", "claude": "Claude's view"}


class ComparisonScreen(View[None]):
    BLANK = True
    BINDINGS = [
        *keys.bindings(key for key in keys.EVERYWHERE if key.action != "app.pick"),
        Binding("v", "viewer"),
        Binding("left", "explain(0)"),
        Binding("right", "explain(1)"),
    ]
    TITLES = "Before: {}", "Now"
    HEADING, LAST_HINT = "Two policies, side by side", ("L", "Theme", "app.switch_theme")

    def __init__(self, results: Sequence[tuple[Trace, Trace, Comparison]], against: str = "") -> None:
        super().__init__()
        self._results, self._titles = results, [title.format(visible(against)) for title in self.TITLES]
        self._rows: list[tuple[int, Difference | None]] = []  # a result's heading has no difference
        for number, (_, _, comparison) in enumerate(results):
            self._rows += [(number, difference) for difference in (None, *comparison.differences)]
        self._label_width = max((len(difference.label) for _, difference in self._rows if difference), default=0) + 2
        self._cursors = cache(lambda number: [Cursor(Recording(trace)) for trace in results[number][:2]])
        self._shown: list[Cursor] = []
        self.traces = [trace for before, after, _ in results for trace in (before, after)]

    def compose(self) -> ComposeResult:
        yield Bar(id="header")
        yield Menu(id="differences", classes="pane")
        yield Bar(id="reason")
        with Container(id="sides"):
            for title in self._titles:
                side = Transcript().add_class("pane")
                side.entitle(title)
                yield side
        yield KeyBar(
            ("↑↓", "Difference", "next"),
            ("←", "Why before", "explain(0)"),
            ("→", "Why now", "explain(1)"),
            ("v", "View", "viewer"),
            self.LAST_HINT,
            ("q", "Quit", "app.quit"),
        )

    def on_mount(self) -> None:
        total = sum(len(comparison.differences) for _, _, comparison in self._results)
        summary = f"{count(total, 'difference')} in {count(len(self._results), 'session')}"
        if any(comparison.has_unplayed for _, _, comparison in self._results):
            summary += ", as far as hooksim can know"
            self.notify(SOME_NOT_PLAYED, severity="warning")
        levels = dict.fromkeys(after.containment.name for _, after, _ in self._results if not after.record)
        summary = " · ".join([summary, *levels])
        self.query_one("#header", Bar).show(Spread(words((self.HEADING, "accent.bold")), words(summary)))
        self._fill()

    def on_menu_highlighted(self, message: Menu.Highlighted) -> None:
        number, difference = self._rows[message.row]
        self._shown = self._cursors(number)
        self._show_reason(difference)
        entries = (difference.before_entry, difference.after_entry) if difference else (0, 0)
        for cursor, entry in zip(self._shown, entries, strict=True):
            if entry is not None:
                cursor.go(_row_for(cursor, entry))
            elif difference and not cursor.try_move(to_end_of_beat(difference.path)):
                cursor.go(0 if difference.path == "start" else cursor.recording.last_row())
        self._paint()

    def on_menu_selected(self) -> None:
        self.action_explain(1)

    def on_transcript_picked(self, message: Transcript.Picked) -> None:
        message.cursor.go(message.index)
        self._paint()

    def action_next(self) -> None:
        self.query_one(Menu).action_move(1)

    def action_viewer(self) -> None:
        for cursor in self._shown:
            cursor.row_filter = cursor.row_filter.with_next_viewer()
        self._paint()

    def action_explain(self, side: int) -> None:
        if self._shown:
            self.app.push_screen(PageDialog(self._titles[side], Inspection(self._shown[side]).page("Why")))

    def _show_reason(self, difference: Difference | None) -> None:
        """Whole, since the list has only a line for it."""
        sides = (
            (("before  ", difference.before, "quiet"), ("now     ", difference.after, "plain")) if difference else ()
        )
        reason = Group(
            *(Hang(words((when, "quiet.bold")), words((said, tone)), 6) for when, said, tone in sides if said)
        )
        self.query_one("#reason", Bar).show(reason)

    def _fill(self) -> None:
        menu = self.query_one(Menu)
        rows = [(self._text(*row), bool(row[1]) or not self._results[row[0]][2].differences) for row in self._rows]
        menu.fill(rows, menu.highlighted)

    def _text(self, number: int, difference: Difference | None) -> Text:
        if difference is None:
            comparison = self._results[number][2]
            return line(heading(comparison.name, "" if comparison.differences else "no difference"))
        label = (difference.label.ljust(self._label_width), f"{_TONES.get(difference.kind, 'context')}.bold")
        return line(label, as_typed(difference.subject, 60), (f"  {_in_a_line(difference)}", "quiet"))

    def _paint(self) -> None:
        for side, cursor, title in zip(self.query(Transcript), self._shown, self._titles, strict=False):
            side.show(cursor, anchor=ANCHOR)
            side.entitle(title, _VIEWS[cursor.row_filter.viewer])


def _in_a_line(difference: Difference) -> str:
    if difference.kind in ("reached", "unreached"):  # the label and the subject say it all
        return ""
    sides = [side.strip().replace("\n", " · ") for side in (difference.before, difference.after) if side]
    if len(sides) == 1:
        return f"{'now' if difference.after else 'was'}: {one_line(sides[0], 160)}"
    return " → ".join(one_line(side, 80) for side in sides)


def _row_for(cursor: Cursor, entry: int) -> int:
    """The nearest in the entry's own step, so that both sides show the same one."""
    recording = cursor.recording
    row, span = recording.last_row(entry + 1), recording.beats.span(recording.beats.number_at(entry))
    return row if row in span else recording.most_telling(span)
