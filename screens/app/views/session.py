"""The main screen: script, transcript and inspector, and what can be done to the selected hook."""

from collections.abc import Iterator

from rich.text import Text
from textual.app import ComposeResult
from textual.containers import Container

from screens.app import desktop, keys
from screens.app.model.cursor import Cursor
from screens.app.pages import status
from screens.app.views import off_script
from screens.app.views.browser import HooksBrowser
from screens.app.views.findings import FindingsList
from screens.app.views.lifecycle import LifecycleScreen
from screens.app.views.navigation import NavigationScreen
from screens.app.views.presenter import PresenterScreen
from screens.app.views.reproduction import copy_reproduction
from screens.app.widgets.bar import Bar, Hint, KeyBar
from screens.app.widgets.inspector import Inspector
from screens.app.widgets.lifecycle import LifecyclePane
from screens.app.widgets.script import ScriptPane
from screens.app.widgets.timeline import Timeline
from screens.app.widgets.transcript import Transcript
from screens.story.blocks import Spread, clickable, words
from screens.story.lifecycle import Lifecycle
from screens.story.row_filter import VIEWERS
from simulator.trace.hooks import Hook

_VIEWER_NAMES = {"both": "both", "person": "person", "claude": "Claude"}


class SessionScreen(NavigationScreen):
    BINDINGS = keys.bindings(*keys.GROUPS.values())

    def compose(self) -> ComposeResult:
        yield Bar(id="header")
        yield LifecyclePane(id="road")
        yield Bar(id="error")
        with Container(id="panes"):
            with Container(id="side"):
                yield LifecyclePane(id="map", classes="pane")
                yield ScriptPane(classes="pane")
            with Container(id="main"):
                yield Transcript().add_class("pane")
                yield Inspector(can_tighten=True, classes="pane")
        yield Bar(id="live")
        yield Timeline()
        yield KeyBar()

    def on_mount(self) -> None:
        self.query_one("#map", LifecyclePane).entitle("Lifecycle", "◆ hooks · × fired · l all")

    def paint(self) -> None:
        debugger, cursor = self.debugger, self.debugger.cursor
        name = cursor.recording.trace.name if cursor else self.live.scenario.name if self.live else ""
        title = words((name, "accent.bold"), (f"  {status.session_facts(cursor)}" if cursor else "", "quiet"))
        header = self.query_one("#header", Bar)
        header.show(Spread(title, words(status.badges(debugger), status.activity(debugger))))
        if cursor:
            self._paint_panes(cursor)
        self.query_one(KeyBar).show(*self._hints(), ("?", "Help", "app.help"), ("q", "Quit", "app.quit"))

    def action_escape(self) -> None:
        transcript = self.query_one(Transcript)
        if self.debugger.is_busy:
            self.debugger.pause()
        elif self.is_zoomed:
            self.remove_class("zoomed")
        else:
            transcript.sought = ""
            self.app.clear_notifications()
        self.changed()

    def action_zoom(self) -> None:
        self.toggle_class("zoomed")
        self.changed()

    def action_script(self) -> None:
        self.toggle_class("script-toggled")

    def action_tab(self, by: int) -> None:
        self.query_one(Inspector).open_tab(by, is_relative=True)

    def action_open_tab(self, number: int) -> None:
        self.query_one(Inspector).open_tab(number)

    def action_scroll_inspector(self, lines: int) -> None:
        self.query_one(Inspector).scroll_lines(lines)

    def action_choose_hook(self, by: int) -> None:
        self.query_one(Inspector).select_hook(by, is_relative=True)

    def action_select_hook(self, number: int) -> None:
        self.query_one(Inspector).select_hook(number)

    async def action_browse(self) -> None:
        if self.debugger.cursor and self.app.screen is self:
            await self.app.push_screen(HooksBrowser.kept(self.app).at(self.debugger), self.go_to)

    async def action_lifecycle(self, event: str = "") -> None:
        if self.debugger.cursor and self.app.screen is self:
            await self.app.push_screen(LifecycleScreen.kept(self.app).at(self.debugger, event), self.go_to)

    async def on_lifecycle_pane_picked(self, message: LifecyclePane.Picked) -> None:
        await self.action_lifecycle(message.event)

    async def action_findings(self) -> None:
        if self.debugger.cursor:
            await self.app.push_screen(FindingsList(self.debugger), self.go_to)

    def action_replay(self) -> None:
        self.notify("y replays a real session that was opened from its transcript. R restarts this one.")

    async def action_totals(self) -> None:
        from screens.app.views.totals import totals_under  # it brings the reader of transcripts

        if self.debugger.cursor:
            await self.app.push_screen(totals_under(self, self.debugger.cursor))

    def action_edit(self) -> None:
        if hook := self._selected_hook():
            desktop.edit(self.app, hook.source_location)

    def action_edit_settings(self) -> None:
        if hook := self._selected_hook():
            desktop.edit(self.app, hook.place)

    def action_copy(self) -> None:
        inspection = self.query_one(Inspector).inspection
        if (live := self.need_live()) and (hook := self._selected_hook()) and inspection:
            copy_reproduction(self, live, inspection.event, hook)

    def action_mute(self) -> None:
        if (live := self.need_live()) and (hook := self._selected_hook()):
            live.toggle_mute(hook)

    def action_audit(self) -> None:
        from screens.app.views.audit import audit_at_cursor  # few sessions need its tables

        if live := self.need_live():
            audit_at_cursor(self, live)

    def action_policy(self) -> None:
        if live := self.need_live():
            live.toggle_policy()

    def action_ask_again(self) -> None:
        if live := self.need_live():
            live.ask_again()

    async def action_type(self, start: str) -> None:
        if live := self.need_live():
            await self.app.push_screen(off_script.typing_line(live, start, lambda: self.call_later(self.action_browse)))

    async def action_save(self) -> None:
        if (live := self.need_live()) and live.cursor:
            await self.app.push_screen(off_script.saving_line(live, live.cursor.recording.trace))

    def action_back_to_the_script(self) -> None:
        if live := self.need_live():
            live.back_to_the_script()

    async def action_present(self) -> None:
        await self.app.push_screen(PresenterScreen(self.debugger))

    def _selected_hook(self) -> Hook | None:
        inspector = self.query_one(Inspector)
        if self.debugger.cursor:
            inspector.explain(self.debugger.cursor)  # the key may come before the repaint
        hook = inspector.inspection.hook if inspector.inspection else None
        if hook is None:
            self.notify("No hook has a part in this row. Move to a row marked ◆, or press h to see all hooks.")
        return hook

    def _paint_panes(self, cursor: Cursor) -> None:
        script, transcript = self.query_one(ScriptPane), self.query_one(Transcript)
        script.show(cursor)
        lifecycle = Lifecycle(cursor.recording, cursor.position)
        for name in ("#map", "#road"):
            self.query_one(name, LifecyclePane).show(lifecycle)
        transcript.show(cursor, self.debugger.breakpoints)
        self.query_one(Inspector).explain(cursor)
        self.query_one(Timeline).show(cursor)
        place = f"{cursor.recording.script_number_at(cursor.position) + 1:,}/{len(cursor.recording.script):,}"
        script.entitle(f"Script {place}")
        transcript.entitle(_views(cursor), status.context_size(cursor) if cursor.row_filter.viewer != "person" else "")

    def _hints(self) -> Iterator[Hint]:
        debugger, cursor, inspection = self.debugger, self.debugger.cursor, self.query_one(Inspector).inspection
        if cursor is None:
            if not debugger.is_busy:
                yield from (("R", "Try again", "restart"), ("O", "Open another", "app.pick"))
            return
        if debugger.is_autoplaying:
            yield from (("p", "Pause", "autoplay"), ("+", "Faster", "speed(1)"), ("-", "Slower", "speed(-1)"))
            return
        if cursor.is_at_end:
            yield from (("←", "Back", "back"), ("R", "Restart", "restart"))
        else:
            yield from (("space", "Step", "step"), ("←", "Back", "back"), ("r", "Run", "run"))
        yield "enter", "Shrink" if self.is_zoomed else "Inspect", "zoom"
        if self.query_one(Transcript).sought:
            yield "n", "Next match", "match(1)"
        if cursor.changed:
            yield "a", "Changes", "next_change"
        problems = cursor.recording.problems
        is_behind = cursor.is_complete and bool(problems) and problems[-1] < cursor.position
        yield ("W", "Problem", "previous('problems')") if is_behind else ("w", "Problem", "next('problems')")
        yield "l", "Map", "lifecycle"
        yield "h", "Hooks", "browse"
        yield "u", "Unfold" if cursor.row_filter.is_calm else "Fold", "unfold"
        yield "v", "View", "viewer"
        if self.live:
            yield "i", "What if…", "type('')"
            if inspection and inspection.hook:
                yield from (("e", "Edit", "edit"), ("m", "Mute", "mute"), ("c", "Copy", "copy"))
        yield from (("b", "Break", "breakpoints"), ("/", "Find", "find"), ("P", "Present", "present"))


def _views(cursor: Cursor) -> Text:
    row_filter = cursor.row_filter
    if row_filter.only_hooks:
        return words(("Transcript  ", "plain.bold"), (" only where hooks ran ", "accent.badge"))
    names = (
        words((f" {_VIEWER_NAMES[each]} ", "accent.badge" if each == row_filter.viewer else "quiet.bold"))
        for each in VIEWERS
    )
    is_unfolded = row_filter.shows_all and row_filter.viewer == "both"
    title = words(("Transcript  ", "plain.bold"), clickable(words(*names), "screen.viewer"))
    return words(title, ("  unfolded" if is_unfolded else "", "accent"))
