"""Presenter mode: the policy, then one beat at a time with its verdict, then the totals. Secrets are masked."""

from typing import Literal

from rich.text import Text
from textual.app import ComposeResult

from screens.app import keys
from screens.app.model.cursor import Cursor, Move, to_end_of_beat
from screens.app.model.debugger import Debugger
from screens.app.model.unguarded import play_unguarded
from screens.app.pages import status
from screens.app.views.playback import PlaybackScreen
from screens.app.widgets.bar import Bar, KeyBar
from screens.app.widgets.slide import SlideView
from screens.app.widgets.timeline import Timeline
from screens.story.blocks import Spread, words
from screens.story.slides import Slide, slide_of
from screens.story.story import Story
from simulator.scenario.scenario import Scenario
from simulator.session.options import Options

WORDS_A_SECOND = 3.5
MIN_SECONDS = 2.5
Part = Literal["opening", "beats", "closing"]


NEXT_BEAT = Move(lambda cursor, start: to_end_of_beat(cursor.recording.beats.number_at(start) + 1).find(cursor, start))
THIS_BEAT = Move(lambda cursor, start: to_end_of_beat(cursor.recording.beats.number_at(start)).find(cursor, start))
# From the opening slide, the first beat is still to be shown.
NEXT_SLIDE = Move(lambda cursor, start: (not start and THIS_BEAT.find(cursor, start)) or NEXT_BEAT.find(cursor, start))


class PresenterScreen(PlaybackScreen):
    BINDINGS = [
        *keys.bindings(keys.PLAYING, keys.EVERYWHERE),
        ("pagedown,enter", "step"),  # what a presenter's remote sends
        ("pageup", "back"),
    ]

    def __init__(self, debugger: Debugger) -> None:
        super().__init__(debugger)
        has_begun = bool(debugger.cursor and debugger.cursor.position)
        self._part: Part = "beats" if has_begun else "opening"
        self._unguarded: Story | None = None
        self._unguarded_scenario: Scenario | None = None

    def compose(self) -> ComposeResult:
        yield Bar(id="header")
        yield Bar(id="error")
        yield SlideView()
        yield Bar(id="live")
        yield Timeline(masks=True)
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
            self._play_the_other_side()
            self.query_one(Timeline).show(cursor)
            self._show_slide(cursor)
        self.query_one(KeyBar).show(
            ("R", "Restart", "restart") if self._part == "closing" else ("space", "Next", "step"),
            ("←", "Back", "back"),
            *([("o", f"Policy {'on' if is_off else 'off'}", "policy")] if self.live else []),
            ("p", "Pause" if debugger.is_autoplaying else "Autoplay", "autoplay"),
            ("esc", "Debugger", "escape"),
            ("q", "Quit", "app.quit"),
        )

    def action_step(self) -> None:
        cursor = self.debugger.cursor
        if self._part == "opening":
            self._turn_to("beats")
        elif cursor and not self.debugger.is_busy and _is_at_the_last_beat(cursor):
            self._turn_to("closing")
        else:
            self.debugger.move(NEXT_BEAT)

    def action_back(self) -> None:
        if cursor := self.debugger.cursor:
            self.debugger.pause()
            number = cursor.recording.beats.number_at(cursor.position)
            if self._part == "beats" and number:
                self.debugger.move(to_end_of_beat(number - 1))
            else:
                self._turn_to("beats" if self._part == "closing" else "opening")

    def action_run(self) -> None:
        self._turn_to("beats")
        self.debugger.run_on()

    def action_restart(self) -> None:
        self.debugger.restart()
        self._turn_to("opening")

    def action_autoplay(self) -> None:
        self._part = "beats"
        self.debugger.autoplay(NEXT_SLIDE, self._reading_time, lambda: self._turn_to("closing"))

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
        self._turn_to("beats")
        self.debugger.look(lambda cursor: cursor.go(message.span.start))

    def _turn_to(self, part: Part) -> None:
        self._part = part
        self.changed()

    def _play_the_other_side(self) -> None:
        """Once for each version of the scenario."""

        async def play(scenario: Scenario, options: Options) -> None:
            self._unguarded = await play_unguarded(scenario, options)
            self.changed()

        live = self.live
        if live and live.options.policy and not live.is_starting and live.scenario is not self._unguarded_scenario:
            self._unguarded, self._unguarded_scenario = None, live.scenario
            self.run_worker(play(live.improvisation.applied_to(live.scenario), live.options), exclusive=True)

    def _show_slide(self, cursor: Cursor) -> None:
        """A verdict is shown only once it is final, so a beat that has only begun is played out."""
        view, story = self.query_one(SlideView), cursor.recording
        is_off = self.live is not None and not self.live.options.policy
        unguarded = None if is_off else self._unguarded
        if self._part == "opening" and not cursor.position:
            view.show_opening(story)
        elif self._part == "closing" and cursor.is_complete:
            view.show_closing(story, unguarded)
        elif THIS_BEAT.find(cursor, cursor.position) is not None:
            self._part, number = "beats", story.beats.number_at(cursor.position)
            slide = slide_of(story, number)
            if slide.caption and is_off:
                slide.caption = f"With the policy on: {slide.caption}"
            view.show_beat(cursor, slide, _otherwise(unguarded, story.beats.all[number].path, slide))
        elif not self.debugger.is_busy:
            self.debugger.move(THIS_BEAT)

    def _reading_time(self) -> float:
        cursor = self.debugger.cursor
        caption = (
            cursor.recording.beats.all[cursor.recording.beats.number_at(cursor.position)].caption if cursor else ""
        )
        return MIN_SECONDS + len(caption.split()) / WORDS_A_SECOND


def _is_at_the_last_beat(cursor: Cursor) -> bool:
    beats = cursor.recording.beats
    return cursor.is_complete and beats.number_at(cursor.position) == len(beats.all) - 1


def _otherwise(unguarded: Story | None, path: str, slide: Slide) -> Slide | None:
    """The same beat with the policy off, if that is played and comes to something else."""
    number = unguarded.beats.number_of(path) if unguarded else None
    if unguarded is None or number is None:
        return None
    other = slide_of(unguarded, number)
    return other if other.verdict.word != slide.verdict.word or slide.file_change or slide.messages else None


def _span(cursor: Cursor) -> range:
    return cursor.recording.beats.span(cursor.recording.beats.number_at(cursor.position))
