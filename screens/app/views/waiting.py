"""What is shown while something large is read."""

import asyncio
import threading
from collections.abc import Awaitable, Callable
from concurrent.futures import Future
from typing import TypeVar

from textual.app import ComposeResult

from screens.app.views.screen import View
from screens.app.widgets.bar import Bar
from screens.story.blocks import Centred, words

T = TypeVar("T")


class WaitingScreen(View[None]):
    BINDINGS = [("q", "app.quit")]

    def __init__(self, message: str, work: Callable[[], Awaitable[None]]) -> None:
        super().__init__()
        self._message, self._work = message, work

    def compose(self) -> ComposeResult:
        yield Bar(Centred(words(("hooksim  ", "accent.bold"), (self._message, "quiet"))))

    def on_mount(self) -> None:
        self.call_after_refresh(lambda: self.app.run_worker(self._work()))  # the app's, since it outlives this screen


async def in_the_background(read: Callable[[], T]) -> T:
    """Unlike with `to_thread`, quitting need not wait for it. So it must leave nothing to clear up."""
    result: Future[T] = Future()
    result.set_running_or_notify_cancel()

    def work() -> None:
        try:
            result.set_result(read())
        except Exception as error:
            result.set_exception(error)

    threading.Thread(target=work, daemon=True).start()
    return await asyncio.wrap_future(result)
