"""The console that reports print to. Strings are never markup here, because most come from outside."""

import os
import re
from collections.abc import Iterator
from typing import NoReturn

from rich.console import Console, ConsoleOptions, RenderableType
from rich.segment import Segment
from rich.text import Text

from screens.story.rows import Tone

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
_WORKFLOW_COMMAND = re.compile(r"^\s*:(?=:)|##(?=\[)", re.MULTILINE)


class _Console(Console):
    def on_broken_pipe(self) -> NoReturn:
        """Rich would exit with 1, which means a finding."""
        raise BrokenPipeError


class _ActionsConsole(_Console):
    """GitHub Actions obeys a line such as ::error::, so one from a hook is broken up with a space."""

    def render(self, renderable: RenderableType, options: ConsoleOptions | None = None) -> Iterator[Segment]:
        for segment in super().render(renderable, options):
            yield segment._replace(text=_WORKFLOW_COMMAND.sub(r"\g<0> ", segment.text))


def print_hanging(console: Console, head: Text, body: Text, under: Text | None = None, width: int = 0) -> None:
    """The body wraps beside the head. Its other lines have `under` before them, or else spaces."""
    under = under or Text(" " * head.cell_len)
    for index, line in enumerate(body.wrap(console, max((width or console.width) - head.cell_len, 20))):
        line.rstrip()
        console.print(Text.assemble(under if index else head, line), soft_wrap=True)


def open_console(stderr: bool = False) -> Console:
    kind = _ActionsConsole if os.environ.get("GITHUB_ACTIONS") else _Console
    console = kind(markup=False, emoji=False, highlight=False, stderr=stderr)
    if not console.is_terminal:
        console.width = PIPE_WIDTH
    return console
