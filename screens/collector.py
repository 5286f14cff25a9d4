"""All the tuning of the garbage collector. Most of what hooksim makes, its modules and its trace, lasts to the end."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager

SETTLE_EVERY = 2000  # entries. Collecting among those of a long session would stall key presses.


@contextmanager
def loading() -> Iterator[None]:
    """Importing and reading make no garbage. Collecting meanwhile costs a sixth of start-up, and a third of a load."""
    thresholds = gc.get_threshold()
    gc.set_threshold(0)
    try:
        yield
    finally:
        settle()
        gc.set_threshold(*thresholds)


def hold() -> None:
    """Until `release`, for the app's start, which is no single block."""
    gc.disable()


def release() -> None:
    gc.enable()


def collect_seldom() -> None:
    gc.set_threshold(50_000)


def put_off_full_collections() -> None:
    """One takes several frames, so the app leaves them to `collect_fully`, when no key is being pressed."""
    gc.set_threshold(*gc.get_threshold()[:2], 1_000_000)


def collect_fully() -> None:
    if gc.isenabled() and gc.get_threshold()[0] and gc.get_count()[2] >= 10:
        gc.collect()


def settle() -> None:
    """What exists now is not searched again, so a full collection is quick."""
    gc.freeze()


def unsettle() -> None:
    """So that the trace of the run before can go."""
    gc.unfreeze()
