"""Stepping, running and autoplay over a recording. This is all there is to a saved trace."""

import asyncio
from collections import deque
from collections.abc import Callable, Coroutine
from pathlib import Path
from typing import Any, Protocol

from msgspec.structs import replace

from screens.app.model.breakpoints import Breakpoints
from screens.app.model.cursor import STEP, Cursor, Move

SPEEDS = (0.25, 0.5, 1, 2, 4, 8)
STEP_SECONDS = 0.8
MAX_QUEUED = 50  # key presses made while a hook is slow


class DebuggerListener(Protocol):
    def changed(self) -> None:
        """There is something new to show."""

    def tell(self, message: str, is_warning: bool = False) -> None: ...

    def crash(self, error: BaseException) -> None: ...


class Debugger:
    def __init__(self, listener: DebuggerListener, cursor: Cursor | None = None) -> None:
        self.listener, self.cursor = listener, cursor
        self.breakpoints = Breakpoints()
        self.speed: float = 1
        self.is_autoplaying = False
        self.badge, self.doing = "saved trace", ""  # for the header: what is open, and how far it has been read
        self.kept: list[Path] = []  # what outlasts `close`
        self._moves: deque[Move] = deque()
        self._moving: asyncio.Task[None] | None = None

    @property
    def is_busy(self) -> bool:
        return self._moving is not None and not self._moving.done()

    def move(self, move: Move) -> None:
        if self.is_autoplaying:
            self.pause()
        if self.is_busy or self.cursor is None or not self.cursor.try_move(move):
            if len(self._moves) < MAX_QUEUED:
                self._moves.append(move)
            self._carry_on()
        self.listener.changed()

    def run_on(self) -> None:
        """To the next breakpoint, or the end."""

        def find(cursor: Cursor, start: int) -> int | None:
            found = self.breakpoints.next_after(cursor.recording, start)
            has_nothing_to_play = found is None and cursor.run is None
            return cursor.recording.last_row() if has_nothing_to_play else found

        self.move(Move(find))

    def look(self, change: Callable[[Cursor], object]) -> None:
        """For whatever moves the cursor without playing on."""
        if self.cursor:
            self.pause()
            change(self.cursor)

    def pause(self) -> None:
        """Hooks that have started run to their end."""
        self._moves.clear()
        if self._moving:
            self._moving.cancel()
        self._moving, self.is_autoplaying = None, False
        self.listener.changed()

    def autoplay(
        self,
        move: Move = STEP,
        seconds: Callable[[], float] = lambda: STEP_SECONDS,
        at_the_end: Callable[[], None] | None = None,
    ) -> None:
        """Starts it, or pauses what is under way. It takes the scripted answers, and stops at a breakpoint."""
        was_busy = self.is_busy
        self.pause()
        if self.cursor and not was_busy:
            self.is_autoplaying = True
            self._moving = self._spawn(
                self._play(self.cursor, replace(move, asks=False, rests=False), seconds, at_the_end)
            )

    def change_speed(self, by: int) -> None:
        self.speed = SPEEDS[min(max(SPEEDS.index(self.speed) + by, 0), len(SPEEDS) - 1)]
        self.listener.changed()

    def restart(self) -> None:
        self.look(lambda cursor: cursor.go(0))

    async def close(self) -> None:
        self.pause()

    def _carry_on(self) -> None:
        if self.cursor and self._moves and not self.is_busy:
            self._moving = self._spawn(self._make_moves(self.cursor))

    async def _make_moves(self, cursor: Cursor) -> None:
        while self._moves:
            move = self._moves.popleft()
            if not await cursor.perform(move) and move.lacking:
                self.listener.tell(move.lacking)

    async def _play(
        self, cursor: Cursor, move: Move, seconds: Callable[[], float], at_the_end: Callable[[], None] | None
    ) -> None:
        def find(cursor: Cursor, start: int) -> int | None:
            found = (move.find(cursor, start), self.breakpoints.next_after(cursor.recording, start))
            return min((index for index in found if index is not None), default=None)

        while await cursor.perform(replace(move, find=find)):
            if cursor.is_at_end or self.breakpoints.is_at(cursor.recording, cursor.position):
                break
            self.listener.changed()
            await asyncio.sleep(seconds() / self.speed)
        if at_the_end and cursor.is_at_end:
            self.listener.changed()
            await asyncio.sleep(seconds() / self.speed)
            at_the_end()
        self.is_autoplaying = False

    def _spawn(self, work: Coroutine[Any, Any, None]) -> asyncio.Task[None]:
        def done(task: asyncio.Task[None]) -> None:
            if not task.cancelled() and (error := task.exception()):
                self.listener.crash(error)
            self.listener.changed()

        task = asyncio.create_task(work)
        task.add_done_callback(done)
        return task
