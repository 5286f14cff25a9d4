"""The help: what the marks mean, and every key."""

from itertools import zip_longest

from rich.console import Console, ConsoleOptions, RenderResult
from rich.text import Text

from screens.app.keys import GROUPS
from screens.story.blocks import GAP, Page, Trailed, heading, line, words

COLUMN = 48
_INTRODUCTION = (
    "The person and the model are scripted. Your hooks are real, and run in a copy of the project. "
    "The inspector says why the row at the cursor happened. w finds a mistake, and l maps the events."
)
_MARKS = (
    ("❯", "person", "the person"),
    ("●", "accent", "Claude"),
    ("╰", "quiet", "a tool's result"),
    ("◆", "context", "an event where hooks acted"),
    ("◇", "quiet", "hooks with nothing new to tell"),
    ("┊", "context", "only Claude reads it"),
    ("∷", "quiet", "only the person sees it"),
    ("✗", "bad", "refused"),
    ("!", "warning", "a problem"),
    ("⚑", "warning", "a mistake"),
    ("⚐", "warning", "a likely one"),
    ("Δ", "accent", "a new outcome"),
)


class _Keys:
    def __rich_console__(self, console: Console, options: ConsoleOptions) -> RenderResult:
        groups = [_group(name) for name in GROUPS]
        if options.max_width < 2 * COLUMN:
            yield from (text for group in groups for text in group)
            return
        columns = ([text for group in groups[start::2] for text in group] for start in (0, 1))
        for left, right in zip_longest(*columns, fillvalue=GAP):
            yield line(left, " " * (COLUMN - left.cell_len), right)


def _group(name: str) -> list[Text]:
    keys = (line((f"{key.shown:<8}", "accent.bold"), key.about) for key in GROUPS[name] if key.keys)
    return [heading(name), *keys, GAP]


def help_page() -> Page:
    marks = [words((mark, f"{tone}.bold"), (f" {meaning}", "quiet")) for mark, tone, meaning in _MARKS]
    return [words(_INTRODUCTION), GAP, Trailed(GAP, marks, gap=3), GAP, _Keys()]
