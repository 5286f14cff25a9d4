"""The scenario's lines, and how far the cursor has come in them."""

from functools import partial

from rich.text import Text
from textual import events
from textual.message import Message
from textual.strip import Strip

from screens.app.model.cursor import Cursor
from screens.app.model.improvisation import TYPED
from screens.app.widgets.drawing import Brush, Canvas
from screens.story.blocks import line
from simulator.trace.entries import CallBegan, NotReached
from simulator.trace.index import at_or_before
from simulator.trace.trace import ScriptLine


class ScriptPane(Canvas):
    class Picked(Message):
        def __init__(self, path: str) -> None:
            super().__init__()
            self.path = path

    _cursor: Cursor | None = None
    _top = _current = 0
    _follows = True

    def show(self, cursor: Cursor) -> None:
        current = cursor.recording.script_number_at(cursor.position)
        self._follows |= current != self._current or cursor is not self._cursor
        self._cursor, self._current = cursor, current
        self.redraw()

    def compose_lines(self, brush: Brush) -> list[Strip]:
        cursor, lines = self._cursor, []
        if cursor is None:
            return []
        if self._follows:
            last_top = len(cursor.recording.script) - brush.height
            self._top, self._follows = max(min(self._current - brush.height // 2, last_top), 0), False
        for number, item in enumerate(cursor.recording.script[self._top : self._top + brush.height], self._top):
            facts = (item, number == self._current, *_state(cursor, item))
            lines.append(brush.kept(facts, partial(_line, *facts), "selected" if number == self._current else None))
        return lines

    def on_click(self, event: events.Click) -> None:
        if self._cursor and (offset := event.get_content_offset(self)):
            for item in self._cursor.recording.script[self._top + offset.y :][:1]:
                self.post_message(self.Picked(item.path))

    def on_mouse_scroll_down(self) -> None:
        if self._cursor and self._top + self.size.height < len(self._cursor.recording.script):
            self._top += 2
            self.redraw()

    def on_mouse_scroll_up(self) -> None:
        self._top = max(self._top - 2, 0)
        self.redraw()


def _line(item: ScriptLine, is_here: bool, mark: str, tone: str) -> Text:
    is_call = ".tools." in item.path.rpartition("steps.")[2] or ".each." in item.path
    return line(
        ("▶ " if is_here else f"{mark} ", "accent.bold" if is_here else tone),
        "  " * item.depth + (" " if is_call else ""),
        ("+ " if item.path.startswith(TYPED) else "", "accent"),
        (item.text or item.caption, "quiet" if tone == "faint" else "plain"),
    )


def _state(cursor: Cursor, item: ScriptLine) -> tuple[str, str]:
    recording = cursor.recording
    number = recording.beats.number_of(item.path)
    if number is None or recording.beats.all[number].start > cursor.position:
        return "·", "faint"
    began = recording.beats.places.get(item.path, recording.beats.all[number].start)
    if isinstance(recording.entries[began], NotReached):
        return "○", "faint"
    span = recording.beats.span(number)
    is_own = isinstance(recording.entries[began], CallBegan) or recording.beats.all[number].subject == began
    for indexes, state in ((recording.denials, ("✗", "bad")), (recording.problems, ("!", "warning"))):
        if is_own and (at_or_before(indexes, min(span.stop - 1, cursor.horizon)) or -1) >= span.start:
            return state
    return "✓", "good"
