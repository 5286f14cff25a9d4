"""One hook while it runs: its timeout, its cancellation, and its move to the background."""

import asyncio
import time
from typing import Literal

from simulator.common.events import Event
from simulator.common.javascript import Json
from simulator.configuration.handlers import handler_of
from simulator.handlers.answer import Answer, Invocation
from simulator.handlers.host import Host
from simulator.handlers.runners import RUNNERS
from simulator.hooks.held_back import discount
from simulator.hooks.reading import Reading, read
from simulator.trace.hooks import Hook

MAX_END_TIMEOUT = 60


def timeout_of(hook: Hook, event: Event, host: Host) -> float | None:
    handler = handler_of(hook)
    if handler.is_background and not handler.wakes_claude:  # timeout-binds-async-rewake-but-not-async
        return None
    if handler.asks_a_model and not host.has_live_model:  # the person may be asked, and may take their time
        return None
    if event.name != "SessionEnd":
        return handler.timeout or handler.default_timeout or event.timeout
    # end-timeout-extends-only-its-own-hook
    if milliseconds := host.number("CLAUDE_CODE_SESSIONEND_HOOKS_TIMEOUT_MS"):
        return min(handler.timeout or float("inf"), milliseconds / 1000)
    raisers = (other for other in host.configuration.hooks if other.event == event.name and not other.off)
    asked = [handler_of(other).timeout or 0 for other in raisers if other.source != "plugin"]
    return min(handler.timeout or event.timeout, max([event.timeout, *asked]), MAX_END_TIMEOUT)


class Attempt:
    """It starts at once. `released` is set when the session need wait no longer."""

    def __init__(self, hook: Hook, event: Event, payload: Json, stdin: str, host: Host) -> None:
        loop, handler = asyncio.get_running_loop(), handler_of(hook)
        self.hook, self.event, self.payload, self.status_message = hook, event, payload, handler.status_message
        self.timeout = timeout_of(hook, event, host)
        self.started, self.ended = time.time(), 0.0
        self.in_background = handler.is_background
        self.released = asyncio.Event()
        self._cut_short: Literal["timed out", "cancelled"] | None = None
        self._invocation = Invocation(hook, event, payload, stdin, host, self._go_to_background)
        self._timer = loop.call_later(min(self.timeout, 1e9), self._stop, "timed out") if self.timeout else None
        self.task = loop.create_task(self._run())
        self.task.add_done_callback(self._finish)
        if self.in_background:
            self.released.set()

    def cancel(self) -> None:
        self._stop("cancelled")

    def read(self) -> Reading:
        """Once the task is done."""
        return discount(read(self.hook, self.event, self._answer(), self.payload), self.payload)

    def _answer(self) -> Answer:
        if not self.task.cancelled():
            return self.task.result()
        answer = self._invocation.partial() if self._invocation.partial else Answer(None)
        answer.ending, answer.cause = self._cut_short or "cancelled", "cut short"
        answer.failure = (
            f"it timed out after {self.timeout:g} s" if answer.ending == "timed out" else "it was cancelled"
        )
        return answer

    async def _run(self) -> Answer:
        return await RUNNERS[self.hook.type](handler_of(self.hook), self._invocation)

    def _stop(self, why: Literal["timed out", "cancelled"]) -> None:
        if not self._cut_short:
            self._cut_short = why
            self.task.cancel()

    def _go_to_background(self) -> None:
        self.in_background = True
        self._release()

    def _finish(self, _: object) -> None:
        self.ended = time.time()
        self._release()

    def _release(self) -> None:
        if self._timer:
            self._timer.cancel()
        self.released.set()
