"""`hooksim check` for people: the findings, what the hooks need, and then what the probe's calls came to."""

from rich.console import Console
from rich.text import Text

from screens.reports.check_for_ci import headline
from screens.reports.console import open_console, print_hanging
from screens.reports.findings import print_findings
from screens.text import some_of, visible
from simulator.check.report import CheckReport, Needs, Trial
from simulator.common.wording import count, listing

_HEADINGS = {
    "let through": ("→", "cyan"),
    "to a prompt": ("→", "cyan"),
    "asked": ("?", "yellow"),
    "refused": ("⊘", "red"),
    "not known": ("?", "magenta"),
}
MAX_NEEDS = 12  # rows
MAX_EXPECTED = 8  # rows of calls that the policy both names and stops


def print_check(report: CheckReport) -> None:
    console, findings = open_console(), report.findings
    print_findings(console, findings, is_in_full=True)
    _print_needs(console, report.needs)
    style = "red" if any(f.severity == "error" for f in findings) else "yellow" if findings else "green"
    if report.hooks or report.rules or findings:
        console.print(headline(report), style=f"bold {style}")
    else:
        console.print("No hooks are configured here. Try `hooksim init --from guard-rails`.")
    if report.mendable:
        names = listing(dict.fromkeys(report.mendable))
        console.print(f"`hooksim check --fix` mends {len(report.mendable):,} of these ({names}), and --diff shows how.")
    if findings:
        console.print(f"To silence one: --ignore {findings[-1].name}", style="dim")
    for note in report.notes:
        console.print(visible(note), style="dim")
    if report.trials is not None:
        _print_trials(console, report.trials)
    elif report.hooks:
        console.print("Nothing was run. `hooksim check --probe` runs the hooks too, and finds more.", style="dim")


def _print_needs(console: Console, needs: list[Needs]) -> None:
    """Hooks that need the same programs share a row."""
    rows: dict[str, dict[str, None]] = {}
    for need in needs:
        in_order = sorted(need.programs, key=lambda name: name not in need.missing)  # or the mark seems to be for all
        programs = ", ".join(f"{name} (not here)" if name in need.missing else name for name in in_order)
        rows.setdefault(programs, {})[need.name] = None
    if not rows:
        return
    console.print("Programs that the hooks seem to start, beside the usual Unix tools:", style="dim")
    for programs, names in list(rows.items())[:MAX_NEEDS]:
        row = Text.assemble(visible(programs), (visible(f"  for {', '.join(some_of(list(names), 3))}"), "dim"))
        print_hanging(console, Text("  "), row, Text("    "), min(console.width, 120))
    if len(rows) > MAX_NEEDS:
        console.print(f"  … and {len(rows) - MAX_NEEDS:,} more, which --json lists.", style="dim")
    console.print()


def _foldable(trials: list[Trial], result: str) -> list[Trial]:
    expected = [trial for trial in trials if trial.is_a_clue and trial.result == result and not trial.is_harmless]
    return expected[MAX_EXPECTED:] if len(expected) > MAX_EXPECTED + 2 else []


def _print_trials(console: Console, trials: list[Trial]) -> None:
    from rich.table import Table  # only the probe needs it

    table = Table(box=None, pad_edge=False, header_style="dim")
    table.add_column("The policy", no_wrap=True, min_width=13)
    table.add_column("Tried", overflow="fold")
    table.add_column("Why", overflow="fold", style="dim")
    folded = {result: _foldable(trials, result) for result in ("asked", "refused")}
    hidden = {trial for own in folded.values() for trial in own}
    for trial in (trial for trial in trials if not trial.is_routine and trial not in hidden):
        mark, style = _HEADINGS[trial.result]
        is_in_the_way = trial.is_harmless and trial.result != "not known"
        call = Text.assemble(visible(trial.tried), (" (everyday work)" if is_in_the_way else "", "yellow"))
        table.add_row(Text(f"{mark} {trial.fate}", style), call, Text(visible(trial.why)))
    for result, own in (item for item in folded.items() if item[1]):
        tried = f"{len(own)} more that your hooks and rules name"
        table.add_row(Text(f"{_HEADINGS[result][0]} {result}", "dim"), Text(tried, "dim"), "--json lists them")
    for fate in _HEADINGS:
        if routine := [visible(trial.tried) for trial in trials if trial.is_routine and trial.fate == fate]:
            tried = f"{count(len(routine), 'harmless thing')}, such as {listing(routine[:2])}"
            table.add_row(Text(f"→ {fate}", "dim"), Text(tried, "dim"), "--json lists them")
    counts = {fate: sum(trial.fate == fate for trial in trials) for fate in _HEADINGS}
    console.print()
    console.print(table)
    shown = (
        f"{number} {result}" for result, number in counts.items() if number or result in ("let through", "refused")
    )
    console.print(f"Your hooks and rules: {' · '.join(shown)}", style="bold")
    if modes := listing(dict.fromkeys(trial.asking_mode for trial in trials if trial.fate == "to a prompt"), "or"):
        said = f"“To a prompt” is no refusal: the policy lets it by and {modes} mode asks, as some other modes do not."
        console.print(said, style="dim", soft_wrap=True)
