"""The transcript. It is drawn outwards from one row, so its cost does not grow with the session."""

from bisect import bisect_left, bisect_right

from rich.segment import Segment
from textual import events
from textual.message import Message
from textual.strip import Strip

from screens.app.model.breakpoints import Breakpoints
from screens.app.model.cursor import Cursor
from screens.app.pages.rows import transcript_row
from screens.app.widgets.drawing import Brush, Canvas, Segments
from screens.story.blocks import words
from simulator.trace.entries import Context, Prompt
from simulator.trace.index import at_or_before

GUTTER = 2
MARGIN = 3  # lines that are kept in view around the cursor's row
MAX_CACHED = 500


class Transcript(Canvas):
    _brush: Brush  # of the repaint that is under way

    class Picked(Message):
        def __init__(self, cursor: Cursor, index: int, is_double: bool) -> None:
            super().__init__()
            self.cursor, self.index, self.is_double = cursor, index, is_double

    def __init__(self, id: str | None = None) -> None:
        super().__init__(id=id)
        self.sought = ""
        self._cursor: Cursor | None = None
        self._breakpoints = Breakpoints()
        self._top, self._skipped = 0, 0  # the first row on screen, and how many of its lines are above the edge
        self._follows = True
        self._followed: object = None
        self._drawn: dict[object, list[Segments]] = {}
        self._row_at: list[int] = []  # for each line on screen

    def show(self, cursor: Cursor, breakpoints: Breakpoints | None = None) -> None:
        if cursor is not self._cursor:
            self._drawn = {}
        state = (cursor, cursor.position, cursor.horizon, cursor.row_filter)
        self._follows |= state != self._followed
        self._cursor, self._followed, self._breakpoints = cursor, state, breakpoints or Breakpoints()
        self.redraw()

    @property
    def rows_on_screen(self) -> int:
        return len(set(self._row_at))

    def compose_lines(self, brush: Brush) -> list[Strip]:
        cursor, self._row_at = self._cursor, []
        if cursor is None:
            return []
        rows, height, self._brush = self._rows(cursor), brush.height, brush
        if not rows:
            advice = words(("\n  Nothing to see in this view so far. Space steps; v and f change the view.", "quiet"))
            return brush.paint(advice)
        place = max(bisect_right(rows, cursor.position) - 1, 0)  # the cursor's row may not be in this view
        if self._follows:
            self._bring_into_view(cursor, rows, place, height)
            self._follows = False
        lines: list[Strip] = []
        first = min(bisect_left(rows, self._top), len(rows) - 1)
        for index in rows[first : first + height]:
            if len(lines) >= height + self._skipped:
                break
            strips = self._dressed(cursor, index, is_nearest=index == rows[place] <= cursor.position)
            lines += strips
            self._row_at += [index] * len(strips)
        del lines[: self._skipped], self._row_at[: self._skipped]
        return lines

    def on_resize(self) -> None:
        self._follows = True

    def on_click(self, event: events.Click) -> None:
        if self._cursor and (offset := event.get_content_offset(self)) and offset.y < len(self._row_at):
            self.post_message(self.Picked(self._cursor, self._row_at[offset.y], event.chain > 1))

    def on_mouse_scroll_down(self) -> None:
        self._scroll(2)

    def on_mouse_scroll_up(self) -> None:
        self._scroll(-2)

    def _scroll(self, by: int) -> None:
        rows = self._rows(self._cursor) if self._cursor else []  # the view may have changed since it was drawn
        if rows and self._row_at and (by < 0 or len(self._row_at) >= self.size.height):
            self._top, self._skipped = rows[min(max(bisect_left(rows, self._top) + by, 0), len(rows) - 1)], 0
            self.redraw()

    def _rows(self, cursor: Cursor) -> list[int]:
        shown = cursor.rows.shown(cursor.row_filter)
        return shown[: bisect_right(shown, cursor.reached)]

    def _bring_into_view(self, cursor: Cursor, rows: list[int], place: int, height: int) -> None:
        """It scrolls no further than it must, and leaves no room unused at the foot."""
        consequences = rows[place + 1 : min(bisect_right(rows, cursor.horizon), place + height // 2)]
        following = sum(len(self._lines_of(cursor, index)) for index in consequences)
        below = min(following, height // 2) + (MARGIN if place + len(consequences) + 1 < len(rows) else 0)
        spare = height - len(self._lines_of(cursor, rows[place]))
        room = max(spare - below, min(MARGIN, spare))
        highest = self._start_for(cursor, rows, place, min(MARGIN, room))
        lowest = self._start_for(cursor, rows, place, room)
        top = (self._top, self._skipped) if at_or_before(rows, self._top) == self._top else (self._top, 0)
        start = min(max(top, lowest), highest)
        if len(rows) - place < height:
            start = min(start, self._start_for(cursor, rows, len(rows), height))
        self._top, self._skipped = start

    def _start_for(self, cursor: Cursor, rows: list[int], place: int, lines_above: int) -> tuple[int, int]:
        while place and lines_above > 0:
            place -= 1
            lines_above -= len(self._lines_of(cursor, rows[place]))
            if lines_above < 0:
                return rows[place], -lines_above
        return rows[place], 0

    def _lines_of(self, cursor: Cursor, index: int) -> list[Segments]:
        findings = len(cursor.recording.findings.get(index, ()))
        key = (index, self._brush.width, cursor.row_filter, self.sought, findings, self.app.theme)
        if key not in self._drawn:
            if len(self._drawn) > MAX_CACHED:
                self._drawn = {}
            lines = self._brush.draw(transcript_row(cursor, index, self.sought), self._brush.width - GUTTER)
            self._drawn[key] = [Segments(), *lines] if _starts_a_turn(cursor, index) else lines
        return self._drawn[key]

    def _dressed(self, cursor: Cursor, index: int, is_nearest: bool) -> list[Strip]:
        recording, style = cursor.recording, self._brush.style
        is_here, gap = index == cursor.position, 1 if _starts_a_turn(cursor, index) else 0
        is_gone = cursor.row_filter.viewer == "claude" and index < recording.context.first_kept(cursor.horizon)
        over = "selected" if is_here else "ahead" if index > cursor.horizon else None
        is_break = self._breakpoints.is_at(recording, index)
        mark = "▶" if is_here else "▷" if is_nearest else "✂" if is_gone else "◉" if is_break else " "
        lines = [self._brush.finish([])] * gap
        for number, line in enumerate(self._lines_of(cursor, index)[gap:]):
            sign = mark if not number else "▏" if is_here else " "
            gutter = Segment(f"{sign} ", style("bad" if is_break else "accent.bold" if is_nearest else "faint"))
            body = (
                [Segment(part.text, style("gone" if part.text.strip() else "none")) for part in line]
                if is_gone
                else line
            )
            lines.append(self._brush.finish([gutter, *body], over))
        return lines


def _starts_a_turn(cursor: Cursor, index: int) -> bool:
    entry = cursor.recording.entries[index]
    is_claudes = isinstance(entry, Context) and entry.form == "prompt" and cursor.row_filter.viewer == "claude"
    return isinstance(entry, Prompt) or is_claudes
