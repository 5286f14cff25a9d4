"""The signals that stop hooksim."""

import signal

STOPPING_SIGNALS = (signal.SIGINT, signal.SIGTERM, signal.SIGHUP)


class Terminated(KeyboardInterrupt):
    """Any of the stopping signals. Each unwinds as Ctrl-C does."""


def ignore_stopping_signals() -> None:
    """Once hooksim is stopping, so that a key held down cannot cut its clearing up short."""
    for number in STOPPING_SIGNALS:
        signal.signal(number, signal.SIG_IGN)
