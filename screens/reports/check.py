"""`hooksim check` for people: the findings, and then what the probe's calls came to."""

from __future__ import annotations

from typing import TYPE_CHECKING

from rich.console import Console
from rich.text import Text

from screens.reports.check_for_ci import headline
from screens.reports.console import open_console
from screens.reports.findings import print_findings
from screens.text import visible
from simulator.analysis.diagnosis import Finding

if TYPE_CHECKING:
    from simulator.check.trials import Trial

_HEADINGS = {
    "let through": ("→", "cyan"),
    "asked": ("?", "yellow"),
    "refused": ("✗", "red"),
    "not known": ("?", "magenta"),
}


def print_check(hooks: int, findings: list[Finding], trials: list[Trial] | None, notes: list[str]) -> None:
    console = open_console()
    print_findings(console, findings)
    style = "red" if any(f.severity == "error" for f in findings) else "yellow" if findings else "green"
    if hooks or findings:
        console.print(headline(hooks, findings), style=f"bold {style}")
    else:
        console.print("No hooks are configured here. Try `hooksim init --from guard-rails`.")
    if findings:
        console.print(f"To silence one: --ignore {findings[-1].name}", style="dim")
    for note in notes:
        console.print(visible(note), style="dim")
    if trials is not None:
        _print_trials(console, trials)
    elif hooks:
        console.print("Nothing was run. `hooksim check --probe` runs the hooks too, and finds more.", style="dim")


def _print_trials(console: Console, trials: list[Trial]) -> None:
    from rich.table import Table  # only the probe needs it

    table = Table(box=None, pad_edge=False, header_style="dim")
    table.add_column("The policy", no_wrap=True, min_width=13)
    table.add_column("Tried", overflow="fold")
    table.add_column("Why", overflow="fold", style="dim")
    for result, (mark, style) in _HEADINGS.items():
        for trial in (trial for trial in trials if trial.result == result):
            table.add_row(Text(f"{mark} {result}", style), Text(visible(trial.tried)), Text(visible(trial.why)))
    counts = (f"{sum(trial.result == result for trial in trials)} {result}" for result in _HEADINGS)
    console.print()
    console.print(table)
    console.print(" · ".join(counts), style="bold")
