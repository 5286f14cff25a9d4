"""Progress on a terminal, for work that takes a while. It is gone afterwards."""

import sys
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from functools import cache

from screens.text import visible
from simulator.common.wording import one_line

SHOWS_AFTER = 0.3  # seconds


@contextmanager
def progress_line(doing: str) -> Iterator[Callable[[str], None]]:
    """Gives what to call with the thing that is under way."""

    def show(text: str) -> None:
        if sys.stderr.isatty():
            print(f"\r\x1b[K{visible(one_line(text, 70))}", end="", file=sys.stderr, flush=True)

    try:
        yield lambda text: show(f"{doing}: {text}")
    finally:
        show("")


@contextmanager
def progress_bar(title: str, at_once: bool = False) -> Iterator[Callable[[int, int], None]]:
    """Gives what to call with how much is done, of how much. It starts no thread, so the work may still fork."""
    shows_at = 0 if at_once else time.monotonic() + SHOWS_AFTER
    with ExitStack() as stack:
        bar = cache(lambda: _show(stack, title))

        def report(done: int, total: int) -> None:
            if sys.stderr.isatty() and time.monotonic() > shows_at:
                bar()(done, total)

        yield report


def _show(stack: ExitStack, title: str) -> Callable[[int, int], None]:
    from rich.progress import Progress  # only long work is worth its import

    from screens.reports.console import open_console

    bars = stack.enter_context(Progress(console=open_console(stderr=True), transient=True, auto_refresh=False))
    task = bars.add_task(title, total=None)
    return lambda done, total: bars.update(task, completed=done, total=total, refresh=True)
