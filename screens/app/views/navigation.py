"""The keys and clicks that move the cursor, and those that change which rows are shown."""

from operator import attrgetter

from msgspec.structs import replace

from screens.app.model.cursor import STEP, Cursor, to_next, to_place
from screens.app.views.breakpoints import BreakpointsDialog
from screens.app.views.input_line import InputLine
from screens.app.views.playback import PlaybackScreen
from screens.app.widgets.inspector import Inspector
from screens.app.widgets.script import ScriptPane
from screens.app.widgets.timeline import Timeline
from screens.app.widgets.transcript import Transcript
from simulator.trace.index import after, at_or_before, within


class NavigationScreen(PlaybackScreen):
    """While the inspector is enlarged, the keys that go up and down scroll it."""

    @property
    def is_zoomed(self) -> bool:
        return self.has_class("zoomed")

    def action_step(self) -> None:
        self.debugger.move(STEP)

    def action_back(self) -> None:
        self.debugger.look(Cursor.back)

    def action_run(self) -> None:
        self.debugger.run_on()

    def action_autoplay(self) -> None:
        self.debugger.autoplay()

    def action_next(self, what: str) -> None:
        self.debugger.move(to_next(attrgetter(what), _none_of(what, "after")))

    def action_previous(self, what: str) -> None:
        if cursor := self.debugger.cursor:
            found = at_or_before(getattr(cursor.recording, what), cursor.position - 1)
            self.go_to(found, _none_of(what, "before"))

    def action_next_change(self) -> None:
        if cursor := self.debugger.cursor:
            changed = within(list(cursor.changed), range(cursor.reached + 1))
            found = after(changed, cursor.position) or after(changed, -1)
            self.go_to(found, "Nothing differs from the run before. Save a hook, mute one, or switch the policy off.")

    def action_rows(self, by: int) -> None:
        if self.is_zoomed:
            self.query_one(Inspector).scroll_lines(by)
        else:
            self.debugger.look(lambda cursor: cursor.shift(by))

    def action_page(self, by: int) -> None:
        size = (
            self.query_one(Inspector).size.height - 2 if self.is_zoomed else self.query_one(Transcript).rows_on_screen
        )
        self.action_rows(by * max(size - 1, 1))

    def action_first(self) -> None:
        self.go_to(0)

    def action_last(self) -> None:
        self.debugger.look(lambda cursor: cursor.go(cursor.recording.last_row(cursor.reached + 1)))

    async def action_breakpoints(self) -> None:
        if cursor := self.debugger.cursor:
            await self.app.push_screen(BreakpointsDialog(cursor, self.debugger.breakpoints))

    def action_viewer(self) -> None:
        if cursor := self.debugger.cursor:
            cursor.row_filter = cursor.row_filter.with_next_viewer()
            self.changed()

    def action_filter(self) -> None:
        if cursor := self.debugger.cursor:
            cursor.row_filter = replace(cursor.row_filter, only_hooks=not cursor.row_filter.only_hooks, viewer="both")
            self.changed()

    def action_unfold(self) -> None:
        if cursor := self.debugger.cursor:
            shows_all = cursor.row_filter.is_calm
            cursor.row_filter = replace(cursor.row_filter, shows_all=shows_all, only_hooks=False, viewer="both")
            self.changed()

    def action_fold(self) -> None:
        if self.debugger.cursor and not self.debugger.cursor.fold():
            self.notify("z folds a subagent, and this row is not in one.")
        self.changed()

    async def action_find(self) -> None:
        def find(text: str) -> None:
            self.query_one(Transcript).sought = text
            self.action_match(1)

        await self.app.push_screen(InputLine("Find", "in the rows so far, and in their hooks' output", find))

    def action_match(self, direction: int) -> None:
        cursor, sought = self.debugger.cursor, self.query_one(Transcript).sought
        if cursor is None or not sought:
            self.notify("Press / to find something first.")
            return
        matches = within(cursor.rows.matching(cursor.row_filter, sought), range(cursor.reached + 1))
        found = after(matches, cursor.position) if direction > 0 else at_or_before(matches, cursor.position - 1)
        if found is None and matches:
            found = matches[0 if direction > 0 else -1]
        advice = "" if cursor.is_complete else " r runs on."
        self.go_to(found, f"No row so far has “{sought}”.{advice}")

    def on_transcript_picked(self, message: Transcript.Picked) -> None:
        self.go_to(message.index)
        if message.is_double and self.debugger.cursor and not self.debugger.cursor.fold():
            self.add_class("zoomed")

    def on_timeline_picked(self, message: Timeline.Picked) -> None:
        self.debugger.look(lambda cursor: cursor.go(cursor.recording.most_telling(message.span)))

    def on_script_pane_picked(self, message: ScriptPane.Picked) -> None:
        self.debugger.pause()
        self.debugger.move(to_place(message.path))

    def go_to(self, index: int | None, lacking: str = "") -> None:
        if index is not None:
            self.debugger.look(lambda cursor: cursor.go(index))
        elif lacking:
            self.notify(lacking)


def _none_of(what: str, side: str) -> str:
    said = f"There are no {what} {side} this."
    return f"{said} A denial is no problem: d and D go to those." if what == "problems" else said
