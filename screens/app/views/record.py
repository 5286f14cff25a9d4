"""The main screen for a real session, with its own keys: replay it under today's policy, and keep a call as a test."""

import asyncio
from collections.abc import Awaitable, Callable, Iterator
from functools import partial
from pathlib import Path
from typing import cast

from textual.binding import Binding

from screens.app.application import HookSim
from screens.app.listener import AppListener
from screens.app.model.cursor import TO_THE_END
from screens.app.model.live import LiveDebugger
from screens.app.model.record import RecordDebugger
from screens.app.views.comparison import ComparisonScreen
from screens.app.views.off_script import scenario_file_line
from screens.app.views.session import SessionScreen
from screens.app.views.waiting import in_the_background
from screens.app.widgets.bar import Hint
from screens.outputs import policy_files
from screens.text import short_path
from simulator.common.atomic import write_atomically
from simulator.common.errors import InputError
from simulator.compare.then_and_now import record_for, then_and_now
from simulator.scenario.scenario import Scenario
from simulator.sessions.importing import import_transcript
from simulator.sessions.record.as_test import call_as_test
from simulator.trace.trace import Trace


class ThenAndNowScreen(ComparisonScreen):
    BINDINGS = [Binding("escape", "app.pop_screen")]
    TITLES = "Then: on record", "Now: under today's policy"
    HEADING, LAST_HINT = "Then and now", ("esc", "Back", "app.pop_screen")


class _QuietListener(AppListener):
    def write_sequence(self, sequence: str) -> None:
        """A replay of a whole session would ring every bell in it at once."""


class RecordScreen(SessionScreen):
    def __init__(
        self, debugger: RecordDebugger, is_trusted: bool, go_back: Callable[[], Awaitable[None]] | None = None
    ) -> None:
        """Esc leads to `go_back`, if the record was opened from a table."""
        super().__init__(debugger)
        self._record, self._is_trusted, self._go_back = debugger, is_trusted, go_back
        self._replay: asyncio.Task[None] | None = None

    def need_live(self) -> None:
        self.notify("This is the record of a real session, so nothing runs. y replays it under today's policy.")

    def action_escape(self) -> None:
        if self._replay and not self._replay.done():
            self._replay.cancel()
        elif self._go_back and not (self.is_zoomed or self.debugger.is_busy):
            self.app.run_worker(self._go_back())
        else:
            super().action_escape()

    def action_replay(self) -> None:
        if self._replay is None or self._replay.done():
            self._replay = self._record.beside(self._show_then_and_now())

    async def action_save(self) -> None:
        if not (cursor := self.debugger.cursor):
            return
        try:
            name, text = call_as_test(cursor.recording, cursor.position)
        except InputError as error:
            self.notify(str(error))
            return

        def save(file: Path) -> None:
            write_atomically(file, text.encode())
            self.notify(f"Saved {short_path(file)}. `hooksim test` runs it.")

        project, about = self._record.today.places.project, "it expects what happened then"
        inputs = partial(policy_files, self._record.options)
        await self.app.push_screen(scenario_file_line("Save as a test", about, save, inputs, project, name))

    def _hints(self) -> Iterator[Hint]:
        own = [("y", "Replay", "replay"), ("S", "Save as test", "save")]
        own += [("esc", "Totals", "escape")] if self._go_back else []
        usual = [hint for hint in super()._hints() if hint[0] not in ("r", "R")]
        yield from (*usual[:2], *own, *usual[2:])

    async def _show_then_and_now(self) -> None:
        record = self._record
        file, today = record.reader.latest_transcript, record.today
        badge, record.badge = record.badge, "replaying; esc stops"
        self.changed()
        try:
            imported = await in_the_background(lambda: import_transcript(file, mask=False))
            now = await self._play(imported.scenario)
            then = await in_the_background(lambda: record_for(imported, file, today, record.session.debug_log))
            comparison = await in_the_background(lambda: then_and_now(then, now))
        except InputError as error:
            self.notify(short_path(str(error)), severity="warning")
            return
        finally:
            record.badge = badge
        self.app.call_next(self.app.push_screen, ThenAndNowScreen([(then, now, comparison)]))

    async def _play(self, scenario: Scenario) -> Trace:
        """As any scenario is played here, so the person is asked before hooks run. Raises InputError."""
        listener = _QuietListener(cast(HookSim, self.app))
        listener.debugger = live = LiveDebugger(listener, scenario, self._record.options, self._is_trusted)
        live.start(TO_THE_END)
        try:
            while live.is_busy and live.options.policy:
                await asyncio.sleep(0.02)
        finally:
            await live.close()
        if live.error or not (live.options.policy and live.cursor):
            raise live.error or InputError("Nothing was replayed, since the hooks may not run.")
        return live.cursor.recording.trace
