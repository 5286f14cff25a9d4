"""`hooksim compare --sessions` in the terminal."""

from rich.text import Text

from screens.reports.console import open_console
from screens.story.backtest import MAX_RULES, causes_of, caveats_of, mark_of_change, occasions_of, title_of, totals_of
from screens.text import visible
from simulator.common.wording import count
from simulator.compare.backtest import Backtest, Tallied


def print_backtest(backtest: Backtest, before: str) -> None:
    console, before = open_console(), visible(before)

    def print_examples(tallied: Tallied) -> None:
        for example in tallied.examples:
            console.print(f"      {visible(example)}", style="dim", no_wrap=True, overflow="ellipsis")

    console.print(f"{title_of(backtest)}\n", style="bold")
    totals = totals_of(backtest)
    width = max(len(before), *(len(figure) for _, *figures in totals for figure in figures)) + 3
    console.print(f"{'':22}{before:>{width}}{'now':>{width}}", style="dim")
    for title, was, now in totals:
        style = "" if was == now else "bold"
        console.print(Text.assemble(f"{title:22}{was:>{width}}", (f"{now:>{width}}", style)))
    for cause, changes in causes_of(backtest):
        console.print(f"\n{visible(cause)}", style="bold")
        for kind, tallied in changes.items():
            mark, tone = mark_of_change(kind)
            console.print(f"  {mark} {kind}: {visible(occasions_of(tallied))}", style=tone)
            print_examples(tallied)
    if not backtest.changes:
        console.print("\nNo call or hook would have fared differently.")
    if rules := backtest.allow_rules[:MAX_RULES]:
        console.print("\nThe commonest prompts that one allow rule would remove", style="bold")
        for rule, prompts in rules:
            console.print(Text.assemble(("  " + visible(rule), "green"), f"  {count(prompts.times, 'prompt')}"))
            print_examples(prompts)
    for number, caveat in enumerate(caveats_of(backtest)):
        console.print(("" if number else "\n") + visible(caveat), style="dim")
