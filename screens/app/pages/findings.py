"""Mistakes, with where they are and how to mend them."""

from collections.abc import Iterable

from rich.console import Group

from screens.story.blocks import GAP, Hang, Page, quoted, words
from screens.story.problems import other_places
from screens.story.rows import FINDING_MARKS
from screens.text import short_path
from simulator.analysis.diagnosis import Finding
from simulator.analysis.diagnosis.grouping import grouped

OF_CHECK = "`hooksim check` may find more: it also looks at the disk and the rules."


def findings_page(findings: Iterable[Finding]) -> Page:
    """One that is repeated in many places is told once."""
    page: Page = []
    for finding, *others in grouped(findings):
        mark, tone = FINDING_MARKS[finding.severity]
        advice, _, corrected = finding.fix.partition("\n")
        body: Page = [words((f"{finding.severity.capitalize()}: ", f"{tone}.bold"), finding.message)]
        body += [words(("Fix: ", "good.bold"), advice)] if advice else []
        body += [quoted(words((corrected, "good")))] if corrected else []
        body.append(words((f"{short_path(str(finding.location))} · {finding.name}", "quiet")))
        body += [words((other_places(finding, others), "quiet"))] if others else []
        page += [Hang(words((f"{mark} ", f"{tone}.bold")), Group(*body)), GAP]
    return page
