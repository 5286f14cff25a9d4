"""The transcript. It is drawn outwards from one row, so its cost does not grow with the session."""

from bisect import bisect_left, bisect_right, insort

from rich.segment import Segment
from textual import events
from textual.message import Message
from textual.strip import Strip

from screens.app.model.breakpoints import Breakpoints
from screens.app.model.cursor import Cursor
from screens.app.widgets.drawing import Brush, Canvas
from screens.story.blocks import words
from screens.story.transcript import Pen, ScreenLine
from simulator.trace.index import at_or_before, within

GUTTER = 2
MARGIN = 3  # lines that are kept in view around the cursor's row
MAX_CACHED = 500
ROOMY = 16  # lines, below which there is air only between turns


class Transcript(Canvas):
    _brush: Brush  # of the repaint that is under way
    _pen: Pen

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
        self._drawn: dict[object, list[ScreenLine]] = {}
        self._row_at: list[int | None] = []  # for each line on screen
        self._anchor: int | None = None

    def show(self, cursor: Cursor, breakpoints: Breakpoints | None = None, anchor: int | None = None) -> None:
        """With `anchor`, the cursor's step or call begins on that line, and nothing is dimmed."""
        if cursor is not self._cursor:
            self._drawn = {}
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
        rows, height, self._brush = self._rows(cursor), brush.height, brush
        if not rows:
            advice = words(("\n  Nothing to see in this view so far. Space steps; v and f change the view.", "quiet"))
            return brush.paint(advice)
        self._pen = Pen(cursor.recording, cursor.row_filter)
        self._pen.sought, self._pen.changed = self.sought, cursor.changed
        here = _row_of(cursor)
        place = max(bisect_right(rows, here) - 1, 0)  # the cursor's row may not be in this view
        if self._follows:
            self._bring_into_view(cursor, rows, place, height)
            self._follows = False
        lines = [ScreenLine(None, []) for _ in range(-self._skipped)]
        for number in range(min(bisect_left(rows, self._top), len(rows) - 1), len(rows)):
            if len(lines) >= height + self._skipped:
                break
            lines += self._lines_of(cursor, rows, number)
        starts = [
            line.entry is not None and (not y or lines[y - 1].entry != line.entry) for y, line in enumerate(lines)
        ]
        nearest = here if any(line.entry == here for line in lines) else rows[place]
        on_screen = list(zip(lines, starts, strict=True))[max(self._skipped, 0) :][:height]
        self._row_at = [line.entry for line, _ in on_screen]
        return [self._dressed(cursor, line, is_first, line.entry == nearest <= here) for line, is_first in on_screen]

    def on_resize(self) -> None:
        self._follows, self._composed_for = True, None

    def on_click(self, event: events.Click) -> None:
        offset = event.get_content_offset(self)
        index = self._row_at[offset.y] if offset and offset.y < len(self._row_at) else None
        if self._cursor and index is not None:
            self.post_message(self.Picked(self._cursor, index, event.chain > 1))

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
        """A folded row comes out where the cursor is on it, and where its outcome has changed."""
        shown, folding, is_calm = (
            cursor.rows.shown(cursor.row_filter),
            cursor.recording.folding,
            cursor.row_filter.is_calm,
        )
        rows, reached = shown[: bisect_right(shown, cursor.reached)], cursor.reached
        for index in cursor.changed if is_calm and not cursor.row_filter.folded else ():
            if index <= reached and index in folding.folded and index not in folding.teller:
                insort(rows, index)
        return cursor.recording.with_row_of(cursor.position, rows, is_calm)

    def _bring_into_view(self, cursor: Cursor, rows: list[int], place: int, height: int) -> None:
        """It scrolls no further than it must, and leaves no room unused at the foot."""
        if self._anchor is not None:
            beats = cursor.recording.beats
            first = min(bisect_left(rows, beats.all[beats.number_at(cursor.position)].subject), place)
            has_air = [line.entry for line in self._lines_of(cursor, rows, first)[:1]] == [None]
            self._top, self._skipped = self._start_for(
                cursor, rows, first, min(self._anchor, height // 6) - has_air, pads=True
            )
            return
        consequences = range(place + 1, min(bisect_right(rows, cursor.horizon), place + height // 2))
        following = sum(len(self._lines_of(cursor, rows, number)) for number in consequences)
        below = min(following, height // 2) + (MARGIN if place + len(consequences) + 1 < len(rows) else 0)
        spare = height - len(self._lines_of(cursor, rows, place))
        room = max(spare - below, min(MARGIN, spare))
        highest = self._start_for(cursor, rows, place, min(MARGIN, room))
        lowest = self._start_for(cursor, rows, place, room)
        top = (self._top, self._skipped) if at_or_before(rows, self._top) == self._top else (self._top, 0)
        start = min(max(top, lowest), highest)
        if len(rows) - place < height:
            start = min(start, self._start_for(cursor, rows, len(rows), height))
        self._top, self._skipped = start

    def _start_for(
        self, cursor: Cursor, rows: list[int], place: int, lines_above: int, pads: bool = False
    ) -> tuple[int, int]:
        while place and lines_above > 0:
            place -= 1
            lines_above -= len(self._lines_of(cursor, rows, place))
            if lines_above < 0:
                return rows[place], -lines_above
        return rows[place], -lines_above if pads else 0

    def _lines_of(self, cursor: Cursor, rows: list[int], place: int) -> list[ScreenLine]:
        pen, brush, reached = self._pen, self._brush, cursor.reached
        has_air = pen.has_air_above(rows[place], rows[place - 1] if place else None, brush.height < ROOMY)
        lines = [ScreenLine(None, [])] if has_air else []
        for index in pen.drawn_with(rows, rows[place], reached):
            counted = len(within(cursor.recording.folding.counted.get(index, ()), range(reached + 1)))
            key = (index, brush.width, cursor.row_filter, self.sought, counted, brush.theme)
            if key not in self._drawn:
                if len(self._drawn) > MAX_CACHED:
                    self._drawn = {}
                self._drawn[key] = [
                    ScreenLine(index, each) for each in brush.draw(pen.row(index, reached), brush.width - GUTTER)
                ]
            lines += self._drawn[key]
        return lines

    def _dressed(self, cursor: Cursor, line: ScreenLine, is_first: bool, is_nearest: bool) -> Strip:
        recording, style, index = cursor.recording, self._brush.style, line.entry
        if index is None:
            return self._brush.finish([])
        is_here = index == _row_of(cursor)
        is_gone = cursor.row_filter.viewer == "claude" and index < recording.context.first_kept(cursor.horizon)
        over = "selected" if is_here else "ahead" if index > cursor.horizon and self._anchor is None else None
        is_break = self._breakpoints.is_at(recording, index)
        mark = "▶" if is_here else "▷" if is_nearest else "✂" if is_gone else "◉" if is_break else " "
        sign = mark if is_first else "▏" if is_here else " "
        gutter = Segment(f"{sign} ", style("bad" if is_break else "accent.bold" if is_nearest else "faint"))
        body = line.segments
        if is_gone:
            body = [Segment(part.text, style("gone" if part.text.strip() else "none")) for part in body]
        return self._brush.finish([gutter, *body], over)


def _row_of(cursor: Cursor) -> int:
    """What an event's row has told has no row of its own."""
    teller = cursor.recording.folding.teller.get(cursor.position)
    return teller if teller is not None and cursor.row_filter.is_calm else cursor.position
