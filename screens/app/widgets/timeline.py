"""The whole session on one line: a mark for each beat, or for each run of beats where they do not fit."""

from rich.segment import Segment
from textual import events
from textual.message import Message
from textual.strip import Strip

from screens.app.model.cursor import Cursor
from screens.app.widgets.drawing import Brush, Canvas
from simulator.trace.index import after

MAX_PITCH = 24


class Timeline(Canvas):
    class Picked(Message):
        def __init__(self, span: range) -> None:
            super().__init__()
            self.span = span

    _cursor: Cursor | None = None
    _spans: tuple[range, ...] = ()
    _pitch = 1

    def show(self, cursor: Cursor) -> None:
        self._cursor = cursor
        self.redraw()

    def compose_lines(self, brush: Brush) -> list[Strip]:
        cursor, width = self._cursor, brush.width
        if cursor is None or not width:
            return []
        recording, reached = cursor.recording, cursor.reached
        beats = recording.beats
        played = beats.number_at(min(reached, cursor.furthest)) + 1
        to_come = 0 if cursor.is_complete else len(recording.script) - recording.script_number_at(reached) - 1
        total = max(played + to_come, len(beats.all))
        cells = min(total, width)
        self._pitch = min(max((width - 1) // max(cells - 1, 1), 1), MAX_PITCH)
        starts = [cell * total // cells for cell in range(cells)]
        edges = [beats.all[number].start for number in starts if number < played]
        self._spans = tuple(map(range, edges, [*edges[1:], min(reached + 1, beats.span(played - 1).stop)]))
        parts: list[tuple[str, str]] = []
        for cell in range(cells):
            span = self._spans[cell] if cell < len(self._spans) else None
            mark, tone = _mark(cursor, span) if span else ("○", "faint")
            is_past = span is not None and span.start <= cursor.position
            is_here = is_past and (cell + 1 == len(self._spans) or cursor.position < self._spans[cell + 1].start)
            if cell:
                parts.append((("━" if is_past else "─") * (self._pitch - 1), "quiet" if is_past else "edge"))
            parts.append((mark, f"{'accent' if tone == 'quiet' else tone}.badge" if is_here else tone))
        return [brush.finish(Segment.simplify(Segment(text, brush.style(tone)) for text, tone in parts if text))]

    def on_click(self, event: events.Click) -> None:
        if self._spans and (offset := event.get_content_offset(self)):
            self.post_message(self.Picked(self._spans[min(round(offset.x / self._pitch), len(self._spans) - 1)]))


def _mark(cursor: Cursor, span: range) -> tuple[str, str]:
    recording = cursor.recording
    marks = (
        (recording.denials, "✗", "bad"),
        (recording.problems, "!", "warning"),
        (recording.turns, "❯", "person"),
        (recording.firings, "◆", "good"),
    )
    for indexes, mark, tone in marks:
        if (first := after(indexes, span.start - 1)) is not None and first < span.stop:
            return mark, tone
    return "●", "quiet"
