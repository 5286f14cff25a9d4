"""`hooksim compare` in the terminal: only what differs."""

from collections.abc import Sequence

from rich.console import Console
from rich.text import Text

from screens.reports.console import STYLES, open_console, print_hanging
from screens.story.differences import excerpt, headline, mark_of, time_taken
from screens.text import some_of, visible
from simulator.analysis.comparison import Comparison, Difference


def print_comparison(comparisons: Sequence[Comparison], against: str, policy_files: Sequence[str] | None) -> None:
    """`policy_files` are those that differ; None where the other side has no policy."""
    console = open_console()
    before = "no policy" if policy_files is None else visible(against)
    console.print(Text.assemble(("before ", "dim"), (before, "bold"), ("   now ", "dim"), ("your policy", "bold")))
    if policy_files is not None:
        said = f"Policy files that differ: {', '.join(some_of(policy_files))}"
        console.print(visible(said) if policy_files else "The policy's files are the same.", style="dim")
    for comparison in (comparison for comparison in comparisons if comparison.differences):
        console.print(f"\n{visible(comparison.name)}", style="bold underline")
        for difference in comparison.differences:
            _print_difference(console, difference)
    console.print(f"\n{headline(comparisons)}", style="bold")
    console.print(time_taken(comparisons), style="dim")


def _print_difference(console: Console, difference: Difference) -> None:
    mark, tone = mark_of(difference)
    console.print(Text.assemble((f"{mark} {difference.label}  ", f"bold {STYLES[tone]}"), visible(difference.subject)))
    for side, text, style in (("before", difference.before, "dim"), ("now", difference.after, "")):
        if text:
            print_hanging(console, Text(f"    {side:<8}", "dim"), Text("\n".join(excerpt(visible(text))), style))
