"""Plays scenarios for a headless command, so that Ctrl-C or a signal leaves nothing behind."""

import asyncio
import signal
import sys
import time
from collections.abc import Coroutine, Iterator
from contextlib import contextmanager
from typing import Any, TypeVar

from screens.cli.containing import prepare_containment
from screens.signals import STOPPING_SIGNALS, Terminated, ignore_stopping_signals
from screens.text import visible
from simulator.scenario.scenario import Scenario
from simulator.session.driver import Driver
from simulator.session.options import Options
from simulator.session.player import open_workspace, play
from simulator.trace.trace import Trace
from simulator.workspace.workspace import Workspace

T = TypeVar("T")


def run_to_end(work: Coroutine[Any, Any, T]) -> T:
    """A signal cancels the work, waits for it to clear up, and is then raised as Terminated."""
    received: list[int] = []

    async def supervise() -> T:
        loop, task = asyncio.get_running_loop(), asyncio.ensure_future(work)

        def stop(number: int, _: object) -> None:
            ignore_stopping_signals()
            received.append(number)
            if not loop.is_closed():
                loop.call_soon_threadsafe(task.cancel)

        for number in STOPPING_SIGNALS:
            signal.signal(number, stop)
        return await task

    handlers = {number: signal.getsignal(number) for number in STOPPING_SIGNALS}
    try:
        result = asyncio.run(supervise())
    except asyncio.CancelledError:
        raise Terminated(received[0]) from None
    finally:
        for number, handler in () if received else handlers.items():
            signal.signal(number, handler)
    if received:
        raise Terminated(received[0])
    return result


@contextmanager
def workspace_for(scenario: Scenario, options: Options) -> Iterator[Workspace]:
    """With progress on a terminal, if the copy takes a while."""
    shows_at = time.monotonic() + 0.3
    is_shown = False

    def progress(files: int) -> None:
        nonlocal is_shown
        if time.monotonic() > shows_at and sys.stderr.isatty():
            is_shown = True
            print(f"\rCopying the project: {files:,} files", end="", file=sys.stderr, flush=True)

    prepare_containment(options)
    with open_workspace(scenario, options, progress) as workspace:
        if is_shown:
            print("\r\x1b[K", end="", file=sys.stderr, flush=True)
        try:
            yield workspace
        finally:
            if options.keep:
                print(f"The workspace is kept at {visible(str(workspace.root))}", file=sys.stderr)


@contextmanager
def played(scenario: Scenario, options: Options, driver: Driver | None = None) -> Iterator[Trace]:
    """The whole trace, while its workspace is still there to be looked at."""
    with workspace_for(scenario, options) as workspace:
        yield run_to_end(play(scenario, options, workspace, driver))


def play_headless(scenario: Scenario, options: Options, driver: Driver | None = None) -> Trace:
    with played(scenario, options, driver) as trace:
        return trace
