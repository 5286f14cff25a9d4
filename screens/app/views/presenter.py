"""Presenter mode: one beat at a time, with its caption and one large verdict. Secrets are masked."""

from typing import ClassVar

from rich.text import Text
from textual.app import ComposeResult
from textual.binding import BindingType

from screens.app import keys
from screens.app.model.cursor import Cursor, Move, to_end_of_beat
from screens.app.pages import status
from screens.app.pages.beat import slide_of
from screens.app.views.playback import PlaybackScreen
from screens.app.widgets.bar import Bar, KeyBar
from screens.app.widgets.slide import SlideView
from screens.app.widgets.timeline import Timeline
from screens.story.blocks import Spread, words

WORDS_A_SECOND = 3.5
MIN_SECONDS = 2.5


NEXT_BEAT = Move(lambda cursor, start: to_end_of_beat(cursor.recording.beats.number_at(start) + 1).find(cursor, start))
THIS_BEAT = Move(lambda cursor, start: to_end_of_beat(cursor.recording.beats.number_at(start)).find(cursor, start))


class PresenterScreen(PlaybackScreen):
    BINDINGS: ClassVar[list[BindingType]] = [
        *keys.bindings(keys.PLAYING, keys.EVERYWHERE),
        ("pagedown,enter", "step"),  # what a presenter's remote sends
        ("pageup", "back"),
    ]

    def compose(self) -> ComposeResult:
        yield Bar(id="header")
        yield Bar(id="error")
        yield SlideView()
        yield Bar(id="live")
        yield Timeline()
        yield KeyBar()

    def masked(self, text: Text) -> Text:
        cursor = self.debugger.cursor
        safe = cursor.recording.trace.secrets.mask(text.plain) if cursor else text.plain
        return text if safe == text.plain else words(safe)

    def paint(self) -> None:
        debugger, cursor = self.debugger, self.debugger.cursor
        is_off = self.live is not None and not self.live.options.policy
        policy = (" POLICY OFF ", "bad.badge") if is_off else (" POLICY ON ", "good.badge")
        name = self.masked(words((cursor.recording.trace.name if cursor else "", "accent.bold")))
        state = status.activity(debugger) if debugger.is_busy or (cursor and cursor.is_at_end) else ""
        self.query_one("#header", Bar).show(Spread(name, words((f"{state}  ", "quiet"), policy if self.live else "")))
        if cursor:
            self.query_one(Timeline).show(cursor)
            self._show_slide(cursor)
        self.query_one(KeyBar).show(
            ("space", "Next", "step"),
            ("←", "Back", "back"),
            *([("o", f"Policy {'on' if is_off else 'off'}", "policy")] if self.live else []),
            ("p", "Pause" if debugger.is_autoplaying else "Autoplay", "autoplay"),
            ("esc", "Debugger", "escape"),
            ("q", "Quit", "app.quit"),
        )

    def action_step(self) -> None:
        self.debugger.move(NEXT_BEAT)

    def action_back(self) -> None:
        if cursor := self.debugger.cursor:
            self.debugger.pause()
            self.debugger.move(to_end_of_beat(max(cursor.recording.beats.number_at(cursor.position) - 1, 0)))

    def action_run(self) -> None:
        self.debugger.run_on()

    def action_autoplay(self) -> None:
        self.debugger.autoplay(NEXT_BEAT, self._reading_time)

    def action_policy(self) -> None:
        if (live := self.need_live()) and live.cursor:
            live.toggle_policy(to_end_of_beat(live.cursor.spot.beat))

    def action_present(self) -> None:
        self.debugger.look(lambda cursor: cursor.go(cursor.recording.most_telling(_span(cursor))))
        if self.app.screen is self:
            self.dismiss()

    action_escape = action_present

    def on_slide_view_clicked(self) -> None:
        self.action_step()

    def on_timeline_picked(self, message: Timeline.Picked) -> None:
        self.debugger.look(lambda cursor: cursor.go(message.span.start))

    def _show_slide(self, cursor: Cursor) -> None:
        """A verdict is shown only once it is final, so a beat that has only begun is played out."""
        if THIS_BEAT.find(cursor, cursor.position) is None:
            if not self.debugger.is_busy:
                self.debugger.move(THIS_BEAT)
            return
        slide = slide_of(cursor.recording, cursor.recording.beats.number_at(cursor.position))
        if slide.caption and self.live and not self.live.options.policy:
            slide.caption = f"With the policy on: {slide.caption}"
        self.query_one(SlideView).show(slide)

    def _reading_time(self) -> float:
        cursor = self.debugger.cursor
        caption = (
            cursor.recording.beats.all[cursor.recording.beats.number_at(cursor.position)].caption if cursor else ""
        )
        return MIN_SECONDS + len(caption.split()) / WORDS_A_SECOND


def _span(cursor: Cursor) -> range:
    return cursor.recording.beats.span(cursor.recording.beats.number_at(cursor.position))
