"""Lets the app end when its terminal is closed under it."""

import errno
import io
import sys
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from _typeshed import ReadableBuffer


class _Terminal(io.FileIO):
    def write(self, data: "ReadableBuffer", /) -> int:
        try:
            return super().write(data)
        except OSError as error:
            if error.errno != errno.EIO:
                raise
            return memoryview(data).nbytes


def survive_a_hangup() -> None:
    """Textual draws on this stream from a thread. If a write ended that thread, the app would wait for it for ever."""
    if stream := sys.__stderr__:
        terminal = io.BufferedWriter(_Terminal(stream.fileno(), "w", closefd=False))
        setattr(sys, "__stderr__", io.TextIOWrapper(terminal, stream.encoding, stream.errors))  # noqa: B010
