"""`hooksim compare` in the terminal: only what differs."""

from rich.console import Console
from rich.text import Text

from screens.reports.console import open_console, print_hanging
from screens.story.differences import CompareReport, excerpt, headline, mark_of, opened, time_taken, told_once
from screens.text import some_of, visible
from simulator.analysis.comparison import Difference
from simulator.common.wording import one_line

_SIGNS = {"added": "+", "removed": "−", "changed": "≠"}


def print_comparison(report: CompareReport) -> None:
    comparisons, against, policy_files, listed, openings = report
    console = open_console()
    before = "no policy" if policy_files is None else visible(against)
    console.print(Text.assemble(("before ", "dim"), (before, "bold"), ("   now ", "dim"), ("your policy", "bold")))
    if policy_files is not None:
        said = f"Policy files that differ: {', '.join(some_of(policy_files))}"
        console.print(visible(said) if policy_files else "The policy's files are the same.", style="dim")
    for change in listed:
        head = Text(f"{_SIGNS[change.way]} {change.way} {change.what}  ", "bold")
        print_hanging(console, head, Text(visible(one_line(change.text, 400))))
    for name, differences in told_once(comparisons):
        console.print(f"\n{visible(name)}", style="bold underline")
        for told in differences:
            _print_difference(console, told.difference)
            if told.repeats:
                console.print(f"    {told.elsewhere}", style="dim")
    if openings:
        console.print("\nHoles that the change opens", style="bold underline")
    for mark, call, about in opened(openings or ()):
        console.print(Text.assemble((f"{mark} ", "bad"), (visible(call), "bold")))
        print_hanging(console, Text("    "), Text(visible(about)))
    console.print(f"\n{headline(report)}", style="bold")
    console.print(time_taken(comparisons), style="dim")


def _print_difference(console: Console, difference: Difference) -> None:
    mark, tone = mark_of(difference)
    console.print(Text.assemble((f"{mark} {difference.label}  ", f"{tone}.bold"), visible(difference.subject)))
    for side, text, style in (("before", difference.before, "dim"), ("now", difference.after, "")):
        if text:
            print_hanging(console, Text(f"    {side:<8}", "dim"), Text("\n".join(excerpt(visible(text))), style))
