"""The scenario's lines, and how far the cursor has come in them."""

from dataclasses import dataclass
from functools import partial

from rich.text import Text
from textual import events
from textual.message import Message
from textual.strip import Strip

from screens.app.model.cursor import Cursor
from screens.app.model.improvisation import TYPED
from screens.app.widgets.drawing import Brush
from screens.app.widgets.page_view import Scroller
from screens.story.blocks import line
from simulator.trace.entries import CallBegan, NotReached
from simulator.trace.index import at_or_before
from simulator.trace.trace import ScriptLine


class ScriptPane(Scroller):
    @dataclass
    class Picked(Message):
        path: str

    _cursor: Cursor | None = None

    def show(self, cursor: Cursor) -> None:
        self._cursor = cursor
        self.redraw()

    def compose_lines(self, brush: Brush) -> list[Strip]:
        if (cursor := self._cursor) is None:
            return []
        script, current = cursor.recording.script, cursor.recording.script_number_at(cursor.position)

        def line_at(number: int, thumb: bool) -> Strip:
            facts = (script[number], number == current, *_state(cursor, script[number]))
            return brush.kept(facts, partial(_line, *facts), "selected" if number == current else None, thumb)

        self.keep_in_view(current, above=3, below=brush.height // 2)
        return self.window(len(script), line_at)

    def on_click(self, event: events.Click) -> None:
        if self._cursor and (offset := event.get_content_offset(self)):
            for item in self._cursor.recording.script[self._top + offset.y :][:1]:
                self.post_message(self.Picked(item.path))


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
    if began > cursor.horizon:  # a reply and its first call are one beat
        return "·", "faint"
    if isinstance(recording.entries[began], NotReached):
        return "○", "faint"
    span = recording.beats.span(number)
    is_own = isinstance(recording.entries[began], CallBegan) or recording.beats.all[number].subject == began
    for indexes, state in ((recording.denials, ("✗", "bad")), (recording.problems, ("!", "warning"))):
        if is_own and (at_or_before(indexes, min(span.stop - 1, cursor.horizon)) or -1) >= span.start:
            return state
    return "✓", "good"
