"""The console that reports print to. Strings are never markup here, because most come from outside."""

from typing import NoReturn

from rich.console import Console

from screens.story import Tone

STYLES: dict[Tone, str] = {
    "person": "bold cyan",
    "claude": "",
    "tool": "bold",
    "plain": "",
    "quiet": "dim",
    "context": "magenta",
    "good": "green",
    "warning": "yellow",
    "bad": "red",
}
PIPE_WIDTH = 160


class _Console(Console):
    def on_broken_pipe(self) -> NoReturn:
        """Rich would exit with 1, which means a finding."""
        raise BrokenPipeError


def open_console(stderr: bool = False) -> Console:
    console = _Console(markup=False, emoji=False, highlight=False, stderr=stderr)
    if not console.is_terminal:
        console.width = PIPE_WIDTH
    return console
