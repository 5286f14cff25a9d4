"""A debugger over a real session. The record is shown while it is being read, or while Claude Code writes it."""

import asyncio
import time
from collections.abc import Coroutine
from typing import Any

from msgspec.structs import replace

from screens import collector
from screens.app.model.cursor import Cursor, to_place
from screens.app.model.debugger import Debugger, DebuggerListener
from screens.app.model.real_session import RealSession
from screens.app.model.recording import Recording
from simulator.analysis.costs import HookCost, worst_entry
from simulator.common.errors import InputError
from simulator.configuration.configuration import Configuration, load_configuration
from simulator.session.inspection import places_of
from simulator.session.options import Options
from simulator.sessions.record.following import SLICE, Follower, read_on
from simulator.sessions.record.reader import RecordReader, todays_configuration

REPAINT_SECONDS = 0.25  # while a long record is read, which repaints would slow down


class RecordDebugger(Debugger):
    today: Configuration
    reader: RecordReader

    def __init__(self, listener: DebuggerListener, session: RealSession, options: Options) -> None:
        super().__init__(listener)
        self.session, self.options = session, options
        self.badge = "following" if session.follows else "record"
        self._tasks: list[asyncio.Task[None]] = []
        self._repainted = 0.0

    async def open(self) -> None:
        """Returns once there is something to show. Raises InputError."""
        transcript, log = self.session.transcript, self.session.debug_log
        if transcript:
            self.today = todays_configuration(transcript, self.options)
        else:
            self.today = load_configuration(places_of(self.options))
        self.options = replace(self.options, project=self.today.places.project)
        follower = Follower(self.today, transcript, log)
        is_over = transcript and not self.session.follows
        self.reader = RecordReader(transcript, log, self.today) if transcript and is_over else await follower.attach()
        has_more = self.reader.read(SLICE)
        if is_over and not has_more:
            self.reader.finish()
        self.cursor = self._cursor = Cursor(Recording(self.reader.trace))
        self._cursor.is_growing = True
        if is_over and not has_more:
            self._conclude()
        else:
            self._grew()
            self.beside(self._read_the_rest() if is_over else self._follow(follower))

    def beside(self, work: Coroutine[Any, Any, None]) -> asyncio.Task[None]:
        """Work that lasts no longer than the record is open."""
        self._tasks.append(self._spawn(work))
        return self._tasks[-1]

    async def close(self) -> None:
        await super().close()
        for task in self._tasks:
            task.cancel()
        await asyncio.gather(*self._tasks, return_exceptions=True)

    async def _read_the_rest(self) -> None:
        await asyncio.sleep(SLICE * 5)  # the first screen is drawn meanwhile
        try:
            await read_on(self.reader, self._grew)
            self.reader.finish()
        except InputError as error:
            self.listener.tell(str(error), is_warning=True)
        self._conclude()

    async def _follow(self, follower: Follower) -> None:
        try:
            await follower.follow(self.reader, self._grew, self._caught_up)
        except OSError as error:
            self.listener.tell(f"The session cannot be followed any further: {error}", is_warning=True)
            self._conclude()

    def _conclude(self) -> None:
        self._take_in()
        cursor, goal = self._cursor, self.session.goal
        cursor.is_growing, self.doing = False, ""
        if isinstance(goal, HookCost):
            cursor.go(worst_entry(cursor.recording, goal) or cursor.position)
        elif goal and not cursor.try_move(to_place(goal)):
            self.listener.tell(f"This record has nothing at {goal}.", is_warning=True)
        self.listener.changed()

    def _grew(self) -> None:
        self._take_in()
        self.doing = f"reading: {self.reader.bytes_read / 1e6:,.0f} MB"
        collector.settle()
        if time.monotonic() - self._repainted > REPAINT_SECONDS:
            self._repainted = time.monotonic()
            self.listener.changed()

    def _caught_up(self) -> None:
        was, has_grown = self.doing, self._take_in()
        is_at_the_end = self._cursor.position >= self._cursor.recording.last_row()
        self.doing = "live" if is_at_the_end else "looking back; End catches up"
        if has_grown or self.doing != was:
            self.listener.changed()

    def _take_in(self) -> bool:
        """Says whether there was anything new. Someone who follows at the last row stays at the last row."""
        cursor, recording = self._cursor, self._cursor.recording
        keeps_up = self.session.follows and (not self.doing or cursor.position >= recording.last_row())
        known = len(recording)
        recording.catch_up()
        recording.extend_script(self.reader.outline.lines)
        cursor.furthest = len(recording)
        if keeps_up:
            cursor.position = recording.last_row()
        return len(recording) > known
