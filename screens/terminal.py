"""The one route by which a hook's bytes reach the terminal, and the title that is put back afterwards."""

import os
import re
from collections.abc import Callable

_PUSH_TITLE, _POP_TITLE = "\x1b[22;0t", "\x1b[23;0t"
_CLEAR_TITLE = "\x1b]0;\a"  # for a terminal that keeps no stack of titles
_CLEAR_PROGRESS = "\x1b]9;4;0\a"


class TerminalSequences:
    def __init__(self, write: Callable[[str], object]) -> None:
        self._write = write
        self._title_changed = self._progress_shown = False

    def emit(self, sequence: str) -> None:
        """`sequence` is a Terminal entry's, from a live run: the engine has allow-listed and rebuilt it."""
        if not self._title_changed and re.search(r"\x1b\][012];", sequence):
            self._title_changed = True
            self._write(_PUSH_TITLE)
        self._progress_shown |= "\x1b]9;4;" in sequence
        self._write(sequence)
        if os.environ.get("TMUX"):  # it passes a notification on only when that is wrapped
            for notification in re.findall(r"\x1b\](?:9|99|777);[^\a\x1b]*(?:\a|\x1b\\)", sequence):
                self._write("\x1bPtmux;" + notification.replace("\x1b", "\x1b\x1b") + "\x1b\\")

    def restore(self) -> None:
        title = _CLEAR_TITLE + _POP_TITLE if self._title_changed else ""
        self._write(title + _CLEAR_PROGRESS if self._progress_shown else title)
        self._title_changed = self._progress_shown = False
