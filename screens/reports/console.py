"""The console that reports print to. Each tone is a style. Strings are never markup, as most come from outside."""

import os
import re
from collections.abc import Iterable, Iterator
from typing import NoReturn

from rich.console import Console, ConsoleOptions, RenderableType
from rich.segment import Segment
from rich.text import Text

from screens.story.palette import terminal_theme
from screens.text import visible

PIPE_WIDTH = 160
READING_WIDTH = 120  # prose is hard to follow in longer lines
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


def print_notes(console: Console, notes: Iterable[str]) -> None:
    """The small print under a report's result, as a list."""
    for note in notes:
        print_hanging(console, Text("• ", "dim"), Text(visible(note), "dim"), width=min(console.width, READING_WIDTH))


def open_console(stderr: bool = False) -> Console:
    kind = _ActionsConsole if os.environ.get("GITHUB_ACTIONS") else _Console
    console = kind(markup=False, emoji=False, highlight=False, stderr=stderr, theme=terminal_theme())
    if not console.is_terminal:
        console.width = PIPE_WIDTH
    return console
