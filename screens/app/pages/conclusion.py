"""What a whole session came to. The inspector shows it once the end is reached."""

from screens.app.model.recording import Recording
from screens.app.pages.costs import CostsBlock
from screens.app.pages.findings import OF_CHECK, findings_page
from screens.story.blocks import GAP, Page, facts, heading, keycaps, words
from simulator.analysis.diagnosis import Finding
from simulator.analysis.diagnosis.grouping import grouped
from simulator.common.wording import count

MAX_FINDINGS = 10


def conclusion_page(recording: Recording) -> Page:
    totals, checks, findings = recording.totals, recording.totals.checks, recording.all_findings()
    groups = grouped(findings)
    numbers = {"finding": len(findings), "failed check": checks[False]}
    trouble = [count(number, noun) for noun, number in numbers.items() if number]
    if trouble or recording.problems:
        if len(groups) < len(findings):
            trouble[0] += f" in {count(len(groups), 'group')}"
        said = " and ".join(trouble) or count(len(recording.problems), "problem")
        page: Page = [words((f"! The session has ended, with {said}.", "warning.bold"))]
    elif not recording.trace.has_policy:
        page = [words(("The session has ended. The policy is off, so no mistake was looked for.", "plain.bold"))]
    else:
        page = [words(("✓ The session has ended, and no mistake was found in how its hooks ran.", "good.bold"))]
    page += [words((OF_CHECK, "quiet"))] if recording.trace.has_policy else []
    page += [words((f"! {remark}", "warning")) for remark in recording.remarks()]
    ways_back = {("W", "last problem"): recording.problems, ("D", "last denial"): recording.denials}
    keys = keycaps(*(way for way, places in ways_back.items() if places), ("←", "step back"))
    never_fired = (
        f"{hook.name} on {hook.event}" for hook in recording.hooks.values() if not recording.about["hook", hook.id]
    )
    hooks = recording.costs().hooks
    costs: Page = [heading("What hooks cost", "$ shows more"), CostsBlock(hooks), GAP] if hooks else []
    figures = (
        ("Calls", ", ".join(f"{number:,} {verdict}" for verdict, number in totals.verdicts.items())),
        ("Hook runs", f"{totals.runs:,}"),
        ("Never seen" if recording.trace.record else "Never fired", ", ".join(never_fired)),
        ("Expectations", f"{checks[True]:,} of {checks.total():,} held" if checks else ""),
    )
    return [*page, keys, GAP, *_first_findings(groups), heading("In all"), *facts(figures), GAP, *costs]


def _first_findings(groups: list[list[Finding]]) -> Page:
    page = findings_page(finding for group in groups[:MAX_FINDINGS] for finding in group)
    left_out = sum(map(len, groups[MAX_FINDINGS:]))
    return [*page, words((f"F lists these, and {left_out:,} more.", "quiet")), GAP] if left_out else page
