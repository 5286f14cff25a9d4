"""What `hooksim verify` prints."""

from collections import Counter
from collections.abc import Sequence
from contextlib import AbstractContextManager
from itertools import zip_longest
from pathlib import Path
from typing import Literal

from rich.text import Text

from screens.reports.console import open_console, print_hanging
from screens.story.rows import Tone
from screens.text import short_path, visible
from simulator.common import version
from simulator.common.wording import count, listing
from simulator.verify.comparison import Discrepancy
from simulator.verify.program import Program
from simulator.verify.verification import Verification

# "passes" and "fails" are said of a scenario's expectations, on Claude Code's side.
Agreement = Literal["agrees", "differs", "passes", "fails", "unplayable", "unfinished"]
_GOOD = ("agrees", "passes")
_SUMS: dict[Agreement, tuple[str, str]] = {
    "agrees": ("agrees", "agree"),
    "differs": ("differs", "differ"),
    "passes": ("passes", "pass"),
    "fails": ("is not seen to meet its expectations", "are not seen to meet their expectations"),
    "unplayable": ("cannot be played by Claude Code",) * 2,
    "unfinished": ("did not finish",) * 2,
}
REALLY_RUN = (
    "Claude Code really runs the scenario's commands: in a sandbox with no network, on a copy, with a scratch home."
)
_SURPRISES = "Real results that are not as scripted. Nobody is at fault; the session went on from the real ones:"
_WIDTH, _LEAD = 280, 60  # of one side of a difference, and of what the sides share before they part


class VerificationReport:
    def __init__(self, program: Program, compares: bool) -> None:
        self._console, self._release, self._compares = open_console(), program.version, compares
        self._unknown = 0
        self._say(f"Claude Code {program.version}, at {short_path(program.file)}", "quiet")
        self._say(f"hooksim {version.HOOKSIM}, mirroring Claude Code {version.CLAUDE_CODE}", "quiet")
        self._say(f"{REALLY_RUN}\n", "warning")

    def playing(self, name: str) -> AbstractContextManager[object]:
        where = "on both sides" if self._compares else "in Claude Code"
        return self._console.status(Text(f"Playing {visible(name)} {where}"))

    def not_compared(self, name: str, outcome: Agreement, why: str) -> None:
        self._say(f"– {name}: {_SUMS[outcome][0]}", "warning")
        self._say(f"{why[0].upper()}{why[1:]}.", indent=2)

    def compared(self, name: str, outcome: Agreement, result: Verification) -> None:
        checks, unknown = result.judged.checks, result.judged.unknown
        failed = [check for check in checks if not check.passed]
        headline = _headline(outcome, result)
        if outcome == "fails" and self._compares and not result.differences:
            headline = f"{_headline('agrees', result)}, but {headline}"
        self._say(f"{'✓' if outcome in _GOOD else '✗'} {name}: {headline}", "good" if outcome in _GOOD else "bad")
        self._list(result.differences, indent=2)
        if checks or unknown:
            held = f"{len(checks) - len(failed)} of {count(len(checks) + len(unknown), 'expectation')} held"
            self._say(f"On Claude Code's side, {held}.", "warning" if failed or unknown else "quiet", 2)
        for mark, check in [("✗", check) for check in failed] + [("?", check) for check in unknown]:
            sides = ("expected", check.expected), ("happened", check.happened)
            self._pair(f"{mark} {check.subject}, on line {check.line}", *sides, indent=4)
        self._unknown += len(unknown)
        if result.surprises:
            self._say(_SURPRISES, "warning", 2)
        for surprise in result.surprises:
            sides = ("scripted", surprise.scripted), ("real", surprise.real)
            self._pair(f"{surprise.call}, on line {surprise.line}", *sides, indent=4)
        if result.unsteady:
            self._say("Not counted, because it changed when the scenario was played again:", "warning", 2)
        self._list(result.unsteady, indent=4)
        for warning in result.warnings:
            self._say(warning, "warning", 2)
        for remark in result.remarks:
            self._say(remark, "quiet", 2)

    def saved(self, file: Path) -> None:
        self._say(f"Claude Code's side is saved in {short_path(file)}", "quiet", 2)

    def conclude(self, outcomes: Counter[Agreement]) -> None:
        sums = (f"{outcomes[name]} {words[outcomes[name] > 1]}" for name, words in _SUMS.items() if outcomes[name])
        against = f" against hooksim {version.HOOKSIM}" if self._compares else ""
        self._say(f"\nClaude Code {self._release}{against}: of {count(outcomes.total(), 'scenario')}, {listing(sums)}.")
        if self._unknown:
            self._say(f"{count(self._unknown, 'expectation')} could not be judged on Claude Code's side.", "warning")
        if outcomes["differs"] and self._release != version.CLAUDE_CODE:
            self._say(f"This hooksim mirrors {version.CLAUDE_CODE}, so the difference may be one between releases.")

    def _list(self, differences: Sequence[Discrepancy], indent: int) -> None:
        for one in differences:
            self._pair(one.subject, ("Claude Code", one.real), ("hooksim", one.simulated), indent=indent)
            self._list(one.reasons, indent + 2)
            if one.repeats:
                examples = "; ".join(one.repeats[:2]) + ("; …" if len(one.repeats) > 2 else "")
                self._say(f"And {len(one.repeats):,} more like it: {examples}", "quiet", indent + 2)

    def _pair(self, subject: str, *sides: tuple[str, str], indent: int = 2) -> None:
        self._say(subject, "tool", indent)
        (_, one), (_, other) = sides
        shared = next((index for index, pair in enumerate(zip_longest(one, other)) if pair[0] != pair[1]), 0)
        width = max(len(name) for name, _ in sides) + 2
        for name, text in sides:
            if shared > _WIDTH - _LEAD:  # long texts are shown from near where they part
                text = f"{text[:_LEAD]} … {text[shared - _LEAD :]}"
            self._say(f"{text[:_WIDTH]}…" if len(text) > _WIDTH else text, indent=indent + 2, label=name.ljust(width))

    def _say(self, text: str, tone: Tone = "plain", indent: int = 0, label: str = "") -> None:
        head = Text.assemble(" " * indent, (label, "quiet"))
        print_hanging(self._console, head, Text(visible(text), tone))


def _headline(outcome: Agreement, result: Verification) -> str:
    if outcome == "differs":
        return count(len(result.differences), "difference")
    if outcome == "agrees":
        sizes = [count(result.events, "event"), count(result.runs, "run") + " of hooks", count(result.calls, "call")]
        return f"they agree on {listing([*sizes, count(result.requests, 'request')])} to the model"
    if not (result.judged.checks or result.judged.unknown):
        return "it has no `expect`, so nothing was checked"
    if outcome == "passes":
        return "it passes in Claude Code"
    if all(check.passed for check in result.judged.checks):
        return "no expectation failed, but not all can be judged in Claude Code"
    return "it does not meet its expectations in Claude Code"
