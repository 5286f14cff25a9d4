"""The table of what hooks cost, in the terminal."""

from collections.abc import Sequence

from rich.console import Console
from rich.text import Text

from screens.reports.console import print_notes
from screens.story.costs import Cells, CostTable, remarks_on
from screens.story.rows import Tone
from simulator.analysis.costs import HookCost
from simulator.trace.hooks import Hook


def print_cells(console: Console, cells: Cells) -> None:
    text = Text.assemble(*cells)
    text.rstrip()
    console.print(text, no_wrap=True, overflow="ellipsis")


def print_costs(
    console: Console,
    costs: Sequence[HookCost],
    never_seen: Sequence[Hook] = (),
    stacks: bool = True,
    more: Sequence[tuple[str, Tone]] = (),
) -> None:
    """With its remarks, and any `more`. The quiet ones come last, as small print."""
    for cells in CostTable(costs, console.width, stacks=stacks).lines() if costs else ():
        print_cells(console, cells)
    remarks = list(remarks_on(costs, never_seen))
    if costs and (remarks or more):
        console.print()
    for remark, tone in (*remarks, *more):
        if tone != "quiet":
            console.print(remark, style=tone)
    print_notes(console, (remark for remark, tone in (*remarks, *more) if tone == "quiet"))
