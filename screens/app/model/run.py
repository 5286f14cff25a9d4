"""One playing of a scenario, which goes on only when it is asked to."""

import asyncio
from collections.abc import Awaitable, Callable, Sequence

from msgspec import Struct

from screens import collector
from screens.app.model.recording import Recording
from simulator.common.errors import InputError
from simulator.hooks.attempt import Attempt
from simulator.hooks.listener import Upcoming
from simulator.session.driver import Driver, Question, Response
from simulator.session.script import Script
from simulator.trace.entries import Configured, Entry, Terminal
from simulator.trace.hooks import Hook
from simulator.trace.secrets import Secrets
from simulator.trace.trace import Trace


class RunNeeds(Struct):
    """What a run needs from whoever plays it."""

    approve: Callable[[Configured, Sequence[Hook], Secrets], Awaitable[None]]  # returns once these hooks may start
    answer: Callable[[Question, bool], Awaitable[Response]]  # is told whether to ask the person
    write: Callable[[str], None]  # a terminal sequence
    changed: Callable[[], None]


class _Pause(Struct):
    before: Upcoming | Question | None  # None where the script has run out
    resume: asyncio.Future[None]


class LiveRun(Driver):
    is_live = True
    script: Script

    def __init__(self, needs: RunNeeds) -> None:
        self.recording: Recording | None = None
        self.error: InputError | None = None
        self._needs, self._asks = needs, False
        self._pauses: list[_Pause] = []  # a watched file can fire an event while the session is idle
        self._attempts: list[Attempt] = []
        self._at_rest, self._one_question = asyncio.Event(), asyncio.Lock()
        self._task: asyncio.Task[None] | None = None

    async def start(self, play: Callable[[Driver], Awaitable[Trace]]) -> None:
        """Returns at the first event, before any hook has run."""
        self._task = asyncio.create_task(self._play(play))
        await self._rest()

    async def advance(self, asks: bool) -> bool:
        """Goes on to the next event or question, and says whether there was anything left to do."""
        if self.is_over:
            return False
        self._asks = asks
        if self._pauses:
            self._at_rest.clear()
            self._pauses.pop().resume.set_result(None)
        await self._rest()
        return True

    async def stop(self) -> None:
        """No process is left once this returns."""
        if self._task:
            if not self._task.cancelling():  # a second cancellation would cut the clearing up short
                self._task.cancel()
            await asyncio.wait([self._task])

    @property
    def is_over(self) -> bool:
        return self._task is None or self._task.done() or bool(self._task.cancelling())

    @property
    def is_idle(self) -> bool:
        return bool(self._pauses) and self._pauses[-1].before is None

    @property
    def is_asking(self) -> bool:
        return self._one_question.locked()

    @property
    def upcoming(self) -> Upcoming | Question | None:
        return self._pauses[-1].before if self._pauses else None

    @property
    def running(self) -> list[Attempt]:
        """Those that hold the session up come first."""
        return sorted((each for each in self._attempts if not each.task.done()), key=lambda each: each.in_background)

    def began(self, trace: Trace, script: Script) -> None:
        collector.unsettle()
        self.recording, self.script = Recording(trace), script

    def emit(self, entry: Entry) -> None:
        if isinstance(entry, Terminal):
            self._needs.write(entry.sequence)
        if self.recording is not None:
            self.recording.catch_up()
            if not len(self.recording) % collector.SETTLE_EVERY:
                collector.settle()

    async def gate(self, upcoming: Upcoming) -> None:
        await self.approve(())  # so that the question comes when the hooks are loaded, not in the middle of a turn
        await self._pause(upcoming)

    async def approve(self, hooks: Sequence[Hook]) -> None:
        if self.recording and (configured := self.recording.latest(Configured, len(self.recording))):
            async with self._one_question:
                await self._needs.approve(configured, hooks, self.recording.trace.secrets)

    def hooks_started(self, event: str, attempts: Sequence[Attempt]) -> None:
        self._attempts = [*self.running, *attempts]
        self._needs.changed()

    async def answer(self, question: Question) -> Response:
        if question.about != "verdict":  # that one is part of the event that is already firing
            await self._pause(question)
        async with self._one_question:
            return await self._needs.answer(question, self._asks)

    async def idle(self) -> None:
        await self._pause(None)

    async def _play(self, play: Callable[[Driver], Awaitable[Trace]]) -> None:
        try:
            await play(self)
        except InputError as error:
            self.error = error
        except OSError as error:
            self.error = InputError(error.strerror or str(error), error.filename)
        finally:
            self._at_rest.set()

    async def _pause(self, before: Upcoming | Question | None) -> None:
        pause = _Pause(before, asyncio.get_running_loop().create_future())
        self._pauses.append(pause)
        self._at_rest.set()
        self._needs.changed()
        try:
            await pause.resume
        finally:
            self._pauses = [other for other in self._pauses if other is not pause]

    async def _rest(self) -> None:
        await self._at_rest.wait()
        if self._task and self._task.done() and not self._task.cancelled():
            self._task.result()  # a fault of hooksim's own must not pass for the session's end
