"""Appends to the trace, and keeps it in script order even where calls overlap."""

import asyncio
from collections.abc import Awaitable, Callable, Sequence
from contextvars import ContextVar

from msgspec import Struct, field

from simulator.hooks.attempt import Attempt
from simulator.hooks.listener import Upcoming
from simulator.session.driver import Driver, Question, Response
from simulator.trace.entries import Entry
from simulator.trace.trace import Trace


class _Lane(Struct):
    """One of several calls that run at once. Its entries are held until the calls before it are done."""

    may_start: asyncio.Event
    in_front: asyncio.Event = field(default_factory=asyncio.Event)
    held: list[Entry] = []


_lane: ContextVar[_Lane | None] = ContextVar("lane", default=None)


class Recorder:
    def __init__(self, trace: Trace, driver: Driver) -> None:
        self.trace, self.driver = trace, driver

    def emit(self, entry: Entry) -> None:
        lane = _lane.get()
        if lane and not lane.in_front.is_set():
            lane.held.append(entry)
        else:
            self._publish(entry)

    async def gate(self, upcoming: Upcoming) -> None:
        """Calls that overlap pass the first gate together."""
        lane = _lane.get()
        if lane and not lane.in_front.is_set():
            await lane.may_start.wait()
        if lane is None or lane.in_front.is_set():
            await self.driver.gate(upcoming)
        if lane:
            lane.may_start.set()
        await self.driver.approve(upcoming.hooks)

    def hooks_started(self, event: str, attempts: Sequence[Attempt]) -> None:
        self.driver.hooks_started(event, attempts)

    async def ask(self, question: Question) -> Response:
        await self.wait_for_turn()
        return await self.driver.answer(question)

    async def wait_for_turn(self) -> None:
        if lane := _lane.get():
            await lane.in_front.wait()

    async def overlap(self, jobs: Sequence[Callable[[], Awaitable[None]]]) -> None:
        may_start = asyncio.Event()
        lanes = [_Lane(may_start) for _ in jobs]

        async def run(lane: _Lane, job: Callable[[], Awaitable[None]]) -> None:
            _lane.set(lane)
            await job()

        tasks = [asyncio.create_task(run(lane, job)) for lane, job in zip(lanes, jobs, strict=True)]
        try:
            for lane, task in zip(lanes, tasks, strict=True):
                for entry in lane.held:
                    self._publish(entry)
                lane.in_front.set()
                await task
                may_start.set()
        finally:
            for task in tasks:
                task.cancel()
            await asyncio.gather(*tasks, return_exceptions=True)

    def _publish(self, entry: Entry) -> None:
        self.trace.entries.append(entry)
        self.driver.emit(entry)
