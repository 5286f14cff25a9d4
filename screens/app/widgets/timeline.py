"""The whole session on one line: a mark for each beat, or for each run of beats where they do not fit."""

from rich.segment import Segment
from rich.text import Text
from textual import events
from textual.message import Message
from textual.strip import Strip

from screens.app.model.cursor import Cursor
from screens.app.widgets.drawing import Brush, Canvas
from screens.story.blocks import line
from simulator.trace.index import after

MAX_PITCH = 24
MAX_LABEL = 44


class Timeline(Canvas):
    class Picked(Message):
        def __init__(self, span: range) -> None:
            super().__init__()
            self.span = span

    _cursor: Cursor | None = None
    _spans: tuple[range, ...] = ()
    _pitch = 1
    _hovered: int | None = None  # the mark under the mouse

    def __init__(self, masks: bool = False) -> None:
        super().__init__()
        self._masks = masks

    def show(self, cursor: Cursor) -> None:
        self._cursor = cursor
        self.redraw()

    def compose_lines(self, brush: Brush) -> list[Strip]:
        cursor, room = self._cursor, min(brush.width // 3, MAX_LABEL)
        width = brush.width - room
        if cursor is None or not room:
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
        track = Segment.simplify(Segment(text, brush.style(tone)) for text, tone in parts if text)
        return [
            brush.finish([*Segment.adjust_line_length(list(track), width), *brush.draw(self._label(cursor), room)[0]])
        ]

    def on_mouse_move(self, event: events.MouseMove) -> None:
        offset = event.get_content_offset(self)
        cell = round(offset.x / self._pitch) if offset else len(self._spans)
        self._hover(cell if cell < len(self._spans) else None)

    def on_leave(self) -> None:
        self._hover(None)

    def on_click(self, event: events.Click) -> None:
        if self._spans and (offset := event.get_content_offset(self)):
            self.post_message(self.Picked(self._spans[min(round(offset.x / self._pitch), len(self._spans) - 1)]))

    def _hover(self, cell: int | None) -> None:
        if cell != self._hovered:
            self._hovered = cell
            self.redraw()

    def _label(self, cursor: Cursor) -> Text:
        recording, index, is_hovered = cursor.recording, cursor.position, False
        if self._hovered is not None and self._hovered < len(self._spans):
            index, is_hovered = recording.most_telling(self._spans[self._hovered]), True
        number = recording.beats.number_at(index)
        beat, span = recording.beats.all[number], recording.beats.span(number)
        subject = recording.entries[beat.subject if beat.subject <= cursor.reached else beat.start]
        text = getattr(subject, "text", "") if number else "The session starts"
        text = recording.trace.secrets.mask(text) if self._masks else text
        mark, tone = _mark(cursor, range(span.start, min(span.stop, cursor.reached + 1)))
        return line((f"  {mark} ", tone), (text[: MAX_LABEL * 2], "plain.bold" if is_hovered else "quiet"))


def _mark(cursor: Cursor, span: range) -> tuple[str, str]:
    recording = cursor.recording
    marks = (
        (recording.denials, "✗", "bad"),
        (recording.problems, "!", "warning"),
        (recording.turns, "❯", "person"),
        (recording.firings, "◆", "context"),
    )
    for indexes, mark, tone in marks:
        if (first := after(indexes, span.start - 1)) is not None and first < span.stop:
            return mark, tone
    return "●", "quiet"
