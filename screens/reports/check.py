"""`hooksim check` for people: the findings, what the hooks need, what the probe's calls came to, and the result."""

from collections.abc import Iterator

from rich.cells import cell_len
from rich.console import Console
from rich.text import Text

from screens.reports.check_for_ci import headline
from screens.reports.console import READING_WIDTH, open_console, print_hanging, print_notes
from screens.reports.findings import print_findings
from screens.text import a_few_of, some_of, visible
from simulator.check.report import CheckReport, Needs, Trial
from simulator.common.wording import count, listing

_SECTIONS = {  # of the probe's table, by a trial's fate
    "not known": ("? Not known", "magenta"),
    "let through": ("→ Let through, with no prompt", "cyan"),
    "to a prompt": ("→ Let through to Claude Code's usual prompt, which some modes skip", "cyan"),
    "asked": ("? Asked: a hook or a rule has you approve it", "yellow"),
    "refused": ("⊘ Refused", "red"),
}
MAX_NEEDS = 12  # rows
MAX_EXPECTED = 8  # rows of calls that the policy both names and stops
MAX_TRIED_WIDTH = 50
MAX_REPEATED = 60  # characters of a reason that each row gives again


def print_check(report: CheckReport) -> None:
    """The result comes last, where it stays on the screen."""
    console, findings = open_console(), report.findings
    print_findings(console, findings, is_in_full=True)
    _print_needs(console, report.needs)
    if report.trials:
        _print_trials(console, report.trials)
    style = "red" if any(f.severity == "error" for f in findings) else "yellow" if findings else "green"
    if report.hooks or report.rules or findings:
        console.print(headline(report), style=f"bold {style}")
    else:
        console.print("No hooks are configured here. Try `hooksim init --from guard-rails`.")
    print_notes(console, _notes(report))


def _notes(report: CheckReport) -> Iterator[str]:
    if report.trials and report.findings:
        names = list(dict.fromkeys(finding.name for finding in report.findings))
        yield f"Above the table, with what to do: {a_few_of(names, 6)}."
    if report.mendable:
        names = list(dict.fromkeys(report.mendable))
        yield f"`hooksim check --fix` mends {len(report.mendable):,} of these ({listing(names)}), and --diff shows how."
    if doubtful := [finding for finding in report.findings if finding.severity != "error"]:
        yield f"To silence a finding: --ignore {doubtful[-1].name}"
    faulted = {finding.hook for finding in report.findings if finding.severity != "hint"}
    lacking = [need for need in report.needs if need.missing and need.hook not in faulted]
    if lacking and report.trials is not None:
        programs = a_few_of(list(dict.fromkeys(name for need in lacking for name in need.missing)), 6)
        hooks = a_few_of(list(dict.fromkeys(_in_a_sentence(need.name) for need in lacking)), 3)
        yield f"This machine lacks {programs}, so the probe may have missed the real work of {hooks}."
    yield from report.notes
    if report.trials is None and report.hooks:
        yield "Nothing was run. With --probe, `check` runs the hooks too, and finds more."


def _in_a_sentence(name: str) -> str:
    return f"`{name}`" if " " in name else name


def _print_needs(console: Console, needs: list[Needs]) -> None:
    """Hooks that need the same programs share a row."""
    rows: dict[str, dict[str, None]] = {}
    for need in needs:
        in_order = sorted(need.programs, key=lambda name: name not in need.missing)  # or the mark seems to be for all
        programs = ", ".join(f"{name} (not here)" if name in need.missing else name for name in in_order)
        rows.setdefault(programs, {})[_in_a_sentence(need.name)] = None
    if not rows:
        return
    console.print("Programs that the hooks seem to start, beside the usual Unix tools:", style="dim")
    for programs, names in list(rows.items())[:MAX_NEEDS]:
        row = Text.assemble(visible(programs), (visible(f"  for {', '.join(some_of(list(names), 3))}"), "dim"))
        print_hanging(console, Text("  "), row, Text("    "), min(console.width, READING_WIDTH))
    if len(rows) > MAX_NEEDS:
        console.print(f"  … and {len(rows) - MAX_NEEDS:,} more, which --json lists.", style="dim")
    console.print()


def _print_trials(console: Console, trials: list[Trial]) -> None:
    """What may be a mistake comes first."""
    mode = next((f", in {trial.asking_mode} mode" for trial in trials if trial.asking_mode), "")
    tries = count(len(trials), "try", "tries")
    console.print(f"What your hooks and rules did with the probe's {tries}{mode}", style="bold")
    console.print("Risky calls are listed for you to judge. `hooksim fire` shows any one in full.", style="dim")
    width = min(max(cell_len(visible(trial.tried)) for trial in trials), MAX_TRIED_WIDTH, console.width // 2 - 4)
    stopped = [trial for trial in trials if trial.is_harmless and trial.result in ("asked", "refused")]
    if stopped:
        console.print(Text.assemble(("! Everyday work that the policy stops", "yellow"), (f"  {len(stopped)}", "dim")))
    for trial in stopped:
        _print_row(console, trial.tried, f"{trial.result}: {trial.why}", width)
    for fate, heading in _SECTIONS.items():
        if own := [trial for trial in trials if trial.fate == fate and trial not in stopped]:
            console.print(Text.assemble(heading, (f"  {len(own)}", "dim")))
            _print_section(console, own, width)
    console.print()


def _print_section(console: Console, trials: list[Trial], width: int) -> None:
    """What is no surprise is only counted."""
    routine = [trial for trial in trials if trial.is_routine]
    expected = [trial for trial in trials if trial.is_a_clue and trial.result in ("asked", "refused")]
    folded = expected[MAX_EXPECTED:] if len(expected) > MAX_EXPECTED + 2 else []
    hidden = {*routine, *folded}
    above = ""
    for trial in (trial for trial in trials if trial not in hidden):
        is_repeated = trial.why == above and len(above) > MAX_REPEATED
        _print_row(console, trial.tried, "the same" if is_repeated else trial.why, width)
        above = trial.why
    if routine:
        examples = listing(visible(trial.tried) for trial in routine[:2])
        said = f"{count(len(routine), 'harmless thing')}{', such as' if routine[2:] else ':'} {examples}"
        print_hanging(console, Text("  "), Text(said, "dim"))
    if folded:
        console.print(f"  {len(folded)} more that your hooks and rules name, which --json lists", style="dim")


def _print_row(console: Console, tried: str, why: str, width: int) -> None:
    """A call that is too long for its column has a line of its own."""
    head = Text(f"  {visible(tried)}")
    if head.cell_len > width + 2:
        print_hanging(console, Text("  "), Text(visible(tried)), Text("    "))
        head = Text()
    head.pad_right(width + 4 - head.cell_len)
    print_hanging(console, head, Text(visible(why), "dim"))
