"""Where the process starts. It imports next to nothing before it can answer Ctrl-C."""

import os
import signal

from screens.signals import STOPPING_SIGNALS


def main() -> None:
    for number in STOPPING_SIGNALS:
        signal.signal(number, _leave)
    from screens import cli

    cli.main()


def _leave(number: int, _: object) -> None:
    """There is nothing to clear up yet, and an import that is interrupted fails in ways of its own."""
    try:
        os.write(2, b"hooksim: stopped\n")
    finally:
        os._exit(128 + number)
