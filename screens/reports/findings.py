"""Findings, as the terminal shows them."""

from collections.abc import Iterable

from rich.console import Console
from rich.text import Text

from screens.reports.console import READING_WIDTH, print_hanging
from screens.story.problems import other_places
from screens.story.rows import Tone
from screens.text import short_path, visible
from simulator.analysis.diagnosis import Finding
from simulator.analysis.diagnosis.grouping import grouped, message_of

MARKS: dict[str, tuple[str, Tone]] = {"error": ("✗", "bad"), "warning": ("!", "warning"), "hint": ("?", "context")}


def print_findings(console: Console, findings: Iterable[Finding], is_in_full: bool = False) -> None:
    """Each is followed by an empty line. Those that say the same of several places are printed as one."""
    for finding, *others in grouped(findings):
        mark, tone = MARKS[finding.severity]
        advice, _, corrected = visible(finding.fix).partition("\n")
        if (finding.name, finding.severity) == ("not-loaded", "hint") and "\n" in corrected and not is_in_full:
            advice, corrected = "`hooksim check` shows how to install them.", ""  # this one comes with every command
        heading = Text.assemble(
            (f"{mark} {finding.severity} {finding.name}", f"{tone}.bold"),
            "  " + visible(short_path(str(finding.location))),
            (f"  and {len(others)} more" if others else "", "dim"),
        )
        console.print(heading, soft_wrap=True)
        _print_wrapped(console, Text(visible(message_of([finding, *others]))))
        if others:
            _print_wrapped(console, Text(visible(other_places(finding, others)), "dim"))
        if advice:
            label = "Fix each like the first. " if any(other.fix != finding.fix for other in others) else "Fix: "
            _print_wrapped(console, Text.assemble((label, "bold"), advice))
        for line in corrected.splitlines():  # never wrapped, so that it can be copied
            console.print(f"    {line}", style="green", soft_wrap=True)
        console.print()


def _print_wrapped(console: Console, text: Text) -> None:
    print_hanging(console, Text("  "), text, width=min(console.width, READING_WIDTH))
