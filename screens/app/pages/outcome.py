"""What a whole session came to. The inspector shows it once the end is reached."""

from screens.app.model.recording import Recording
from screens.app.pages.blocks import GAP, Page, facts, heading, keycaps, words
from screens.app.pages.findings import findings_page
from simulator.wording import count

MAX_FINDINGS = 10


def outcome_page(recording: Recording) -> Page:
    verdicts, checks, findings = recording.verdicts, recording.checks, recording.all_findings()
    runs = {hook: len(recording.about["hook", hook.id]) for hook in recording.hooks.values()}
    trouble = [count(len(findings), "finding")] * bool(findings)
    trouble += [count(checks[False], "failed expectation")] * bool(checks[False])
    if trouble or recording.problems:
        said = " and ".join(trouble) or count(len(recording.problems), "problem")
        page: Page = [words((f"! The session has ended, with {said}.", "warning.bold"))]
    else:
        page = [words(("✓ The session has ended, and no mistake was found.", "good.bold"))]
    ways_back = [("W", "last problem")] * bool(recording.problems) + [("D", "last denial")] * bool(recording.denials)
    page += [keycaps(*ways_back, ("←", "step back")), GAP, *findings_page(findings[:MAX_FINDINGS])]
    totals = (
        ("Calls", ", ".join(f"{number:,} {verdict}" for verdict, number in verdicts.items())),
        ("Hook runs", f"{sum(runs.values()):,}"),
        ("Never fired", ", ".join(hook.name for hook, number in runs.items() if not number)),
        ("Expectations", f"{checks[True]:,} of {checks.total():,} held" * bool(checks)),
    )
    return [*page, heading("In all"), *facts(totals), GAP]
