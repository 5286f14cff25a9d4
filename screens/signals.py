"""The signals that stop hooksim."""

import signal

# Windows has no SIGHUP.
STOPPING_SIGNALS = tuple(number for number in signal.Signals if number.name in ("SIGINT", "SIGTERM", "SIGHUP"))


class Terminated(KeyboardInterrupt):
    """Any of the stopping signals. Each unwinds as Ctrl-C does."""


def ignore_stopping_signals() -> None:
    """Once hooksim is stopping, so that a key held down cannot cut its clearing up short."""
    for number in STOPPING_SIGNALS:
        signal.signal(number, signal.SIG_IGN)
