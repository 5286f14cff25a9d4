"""The whole session on one line: a mark for each beat, or for each run of beats where they do not fit."""

from bisect import bisect_right
from collections.abc import Iterator
from dataclasses import dataclass

from rich.segment import Segment
from rich.text import Text
from textual import events
from textual.message import Message
from textual.strip import Strip

from screens.app.model.cursor import Cursor
from screens.app.widgets.drawing import Brush, Canvas
from screens.story.blocks import line
from simulator.trace.index import within

MAX_PITCH = 24
MAX_LABEL = 44


class Timeline(Canvas):
    @dataclass
    class Picked(Message):
        span: range

    _cursor: Cursor | None = None
    _spans: tuple[range, ...] = ()
    _marks: list[tuple[str, str]] = []  # each with its tone
    _extent: object = None  # what they were worked out for
    _track: tuple[object, list[Segment]] = None, []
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
        recording = cursor.recording
        extent = (recording, len(recording), len(recording.script), cursor.furthest, cursor.is_complete, width)
        if extent != self._extent:
            self._extent = extent
            self._lay_out(cursor, width)
        here = bisect_right(self._spans, cursor.position, key=lambda span: span.start) - 1
        if self._track[0] != (state := (extent, here, brush)):
            track = Segment.simplify(Segment(text, brush.style(tone)) for text, tone in self._parts(here) if text)
            self._track = state, Segment.adjust_line_length(list(track), width)
        return [brush.finish([*self._track[1], *brush.cut(self._label(cursor), room)])]

    def _lay_out(self, cursor: Cursor, width: int) -> None:
        recording, reached, beats = cursor.recording, cursor.reached, cursor.recording.beats
        played = beats.number_at(min(reached, cursor.furthest)) + 1
        to_come = 0 if cursor.is_complete else len(recording.script) - recording.script_number_at(reached) - 1
        total = max(played + to_come, len(beats.all))
        cells = min(total, width)
        self._pitch = min(max((width - 1) // max(cells - 1, 1), 1), MAX_PITCH)
        starts = [cell * total // cells for cell in range(cells)]
        edges = [beats.all[number].start for number in starts if number < played]
        self._spans = tuple(map(range, edges, [*edges[1:], min(reached + 1, beats.span(played - 1).stop)]))
        self._marks = [_mark(cursor, span) for span in self._spans] + [("○", "faint")] * (cells - len(self._spans))

    def _parts(self, here: int) -> Iterator[tuple[str, str]]:
        for cell, (mark, tone) in enumerate(self._marks):
            if cell:
                yield ("━" * (self._pitch - 1), "quiet") if cell <= here else ("─" * (self._pitch - 1), "edge")
            yield mark, f"{'accent' if tone == 'quiet' else tone}.badge" if cell == here else tone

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
        if within(indexes, span):
            return mark, tone
    return "●", "quiet"
