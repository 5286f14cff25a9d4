"""The transcript. It is drawn outwards from one row, so its cost does not grow with the session."""

from bisect import bisect_left, bisect_right, insort
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cache

from rich.segment import Segment
from textual import events
from textual.message import Message
from textual.strip import Strip
from textual.timer import Timer

from screens.app.model.breakpoints import Breakpoints
from screens.app.model.cursor import Cursor
from screens.app.widgets.drawing import Brush, Canvas
from screens.story.blocks import words
from screens.story.transcript import Pen, ScreenLine
from simulator.trace.index import at_or_before

GUTTER = 2
MARGIN = 3  # lines that are kept in view around the cursor's row
ROOMY = 16  # lines, below which there is air only between turns
QUIET_SECONDS = 0.05  # longer than between the repeats of a held key
LinesAt = Callable[[int], list[ScreenLine]]  # by a row's place among the rows


class Transcript(Canvas):
    @dataclass
    class Picked(Message):
        cursor: Cursor
        index: int
        is_double: bool

    def __init__(self, id: str | None = None) -> None:
        super().__init__(id=id)
        self.sought = ""
        self._cursor: Cursor | None = None
        self._breakpoints = Breakpoints()
        self._top, self._skipped = 0, 0  # the first row on screen, and how many of its lines are above the edge
        self._follows = True
        self._followed: object = None
        self._pen: Pen | None = None
        self._row_at: list[int | None] = []  # for each line on screen
        self._anchor: int | None = None
        self._ahead: Timer | None = None
        self._drawn_with: Brush | None = None

    def show(self, cursor: Cursor, breakpoints: Breakpoints | None = None, anchor: int | None = None) -> None:
        """With `anchor`, the cursor's step or call begins on that line, and nothing is dimmed."""
        if cursor is not self._cursor:
            self._pen = None
        state = (cursor, cursor.position, cursor.horizon, cursor.row_filter)
        self._follows |= state != self._followed
        self._anchor = anchor
        self._cursor, self._followed, self._breakpoints = cursor, state, breakpoints or Breakpoints()
        self.redraw()

    @property
    def rows_on_screen(self) -> int:
        return len(set(self._row_at) - {None})

    def compose_lines(self, brush: Brush) -> list[Strip]:
        cursor, self._row_at = self._cursor, []
        if cursor is None:
            return []
        if brush is not self._drawn_with:
            self._pen, self._drawn_with, self._follows = None, brush, True
        rows, height = self._rows(cursor, cursor.position if self._follows else self._top), brush.height
        if not rows:
            advice = words(("\n  Nothing to see in this view so far. Space steps; v and f change the view.", "quiet"))
            return brush.paint(advice)
        pen = self._pen = self._pen or Pen(cursor.recording, cursor.row_filter)
        pen.row_filter, pen.sought, pen.changed = cursor.row_filter, self.sought, cursor.changed
        options, reached = brush.options(brush.width - GUTTER), cursor.reached
        lines_at = cache(lambda place: pen.lines(brush.console, options, rows, place, reached, height < ROOMY))
        here = _row_of(cursor)
        place = max(bisect_right(rows, here) - 1, 0)  # the cursor's row may not be in this view
        if self._follows:
            self._bring_into_view(cursor, rows, lines_at, place, height)
            self._follows = False
        lines = [ScreenLine(None, []) for _ in range(-self._skipped)]
        first = min(bisect_left(rows, self._top), len(rows) - 1)
        for number in range(first, len(rows)):
            if len(lines) >= height + self._skipped:
                break
            lines += lines_at(number)
        self._draw_ahead(lines_at, range(max(first - height, 0), min(first + height * 3 // 2, len(rows))))
        starts = [
            line.entry is not None and (not y or lines[y - 1].entry != line.entry) for y, line in enumerate(lines)
        ]
        nearest = here if any(line.entry == here for line in lines) else rows[place]
        on_screen = list(zip(lines, starts, strict=True))[max(self._skipped, 0) :][:height]
        self._row_at = [line.entry for line, _ in on_screen]
        return list(self._dressed(brush, cursor, on_screen, nearest if nearest <= here else None))

    def on_click(self, event: events.Click) -> None:
        offset = event.get_content_offset(self)
        index = self._row_at[offset.y] if offset and offset.y < len(self._row_at) else None
        if self._cursor and index is not None:
            self.post_message(self.Picked(self._cursor, index, event.chain > 1))

    def on_mouse_scroll_down(self) -> None:
        self._scroll(2)

    def on_mouse_scroll_up(self) -> None:
        self._scroll(-2)

    def _draw_ahead(self, lines_at: LinesAt, places: range) -> None:
        """The pen keeps what it draws, so the rows that a key may bring into view are drawn while none is pressed."""
        if self._ahead:
            self._ahead.stop()
        self._ahead = self.set_timer(QUIET_SECONDS, lambda: [lines_at(place) for place in places])

    def _scroll(self, by: int) -> None:
        rows = self._rows(self._cursor, self._top) if self._cursor else []  # the view may have changed since
        if rows and self._row_at and (by < 0 or len(self._row_at) >= self.size.height):
            self._top, self._skipped = rows[min(max(bisect_left(rows, self._top) + by, 0), len(rows) - 1)], 0
            self.redraw()

    def _rows(self, cursor: Cursor, around: int) -> list[int]:
        """A few screens of them. A folded row comes out where the cursor is on it, or its outcome has changed."""
        shown, folding = cursor.rows.shown(cursor.row_filter), cursor.recording.folding
        is_calm, reached = cursor.row_filter.is_calm, cursor.reached
        middle, reach = bisect_left(shown, around), 4 * self.outer_size.height + MARGIN
        rows = shown[max(middle - reach, 0) : min(middle + reach, bisect_right(shown, reached))]
        for index in cursor.changed if is_calm and not cursor.row_filter.folded else ():
            if index <= reached and index in folding.folded and index not in folding.teller:
                insort(rows, index)
        return cursor.recording.with_row_of(cursor.position, rows, is_calm)

    def _bring_into_view(self, cursor: Cursor, rows: list[int], lines_at: LinesAt, place: int, height: int) -> None:
        """It scrolls no further than it must, and leaves no room unused at the foot."""
        if self._anchor is not None:
            beats = cursor.recording.beats
            first = min(bisect_left(rows, beats.all[beats.number_at(cursor.position)].subject), place)
            has_air = [line.entry for line in lines_at(first)[:1]] == [None]
            self._top, self._skipped = _start_for(
                rows, lines_at, first, min(self._anchor, height // 6) - has_air, pads=True
            )
            return
        consequences = range(place + 1, min(bisect_right(rows, cursor.horizon), place + height // 2))
        following = sum(len(lines_at(number)) for number in consequences)
        below = min(following, height // 2) + (MARGIN if place + len(consequences) + 1 < len(rows) else 0)
        spare = height - len(lines_at(place))
        room = max(spare - below, min(MARGIN, spare))
        highest = _start_for(rows, lines_at, place, min(MARGIN, room))
        lowest = _start_for(rows, lines_at, place, room)
        top = (self._top, self._skipped) if at_or_before(rows, self._top) == self._top else (self._top, 0)
        start = min(max(top, lowest), highest)
        if len(rows) - place < height:
            start = min(start, _start_for(rows, lines_at, len(rows), height))
        self._top, self._skipped = start

    def _dressed(
        self, brush: Brush, cursor: Cursor, lines: list[tuple[ScreenLine, bool]], nearest: int | None
    ) -> Iterator[Strip]:
        """Each line comes with whether it is its row's first."""
        recording, style, here, horizon = cursor.recording, brush.style, _row_of(cursor), cursor.horizon
        first_kept = recording.context.first_kept(horizon) if cursor.row_filter.viewer == "claude" else 0
        for line, is_first in lines:
            if (index := line.entry) is None:
                yield brush.finish([])
                continue
            is_here, is_nearest, is_gone = index == here, index == nearest, index < first_kept
            over = "selected" if is_here else "ahead" if index > horizon and self._anchor is None else None
            is_break = self._breakpoints.is_at(recording, index)
            mark = "▶" if is_here else "▷" if is_nearest else "✂" if is_gone else "◉" if is_break else " "
            sign = mark if is_first else "▏" if is_here else " "
            gutter = Segment(f"{sign} ", style("bad" if is_break else "accent.bold" if is_nearest else "faint"))
            body = line.segments
            if is_gone:
                body = [Segment(part.text, style("gone" if part.text.strip() else "none")) for part in body]
            yield brush.finish([gutter, *body], over)


def _start_for(rows: list[int], lines_at: LinesAt, place: int, lines_above: int, pads: bool = False) -> tuple[int, int]:
    while place and lines_above > 0:
        place -= 1
        lines_above -= len(lines_at(place))
        if lines_above < 0:
            return rows[place], -lines_above
    return rows[place], -lines_above if pads else 0


def _row_of(cursor: Cursor) -> int:
    """What an event's row has told has no row of its own."""
    teller = cursor.recording.folding.teller.get(cursor.position)
    return teller if teller is not None and cursor.row_filter.is_calm else cursor.position
