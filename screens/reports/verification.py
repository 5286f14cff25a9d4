"""What `hooksim verify` prints."""

from collections import Counter
from contextlib import AbstractContextManager
from itertools import zip_longest
from typing import Literal

from rich.text import Text

from screens.reports.console import STYLES, open_console, print_hanging
from screens.story.rows import Tone
from screens.text import short_path, visible
from simulator.common import version
from simulator.common.wording import count, listing
from simulator.verify.comparison import Difference
from simulator.verify.program import Program
from simulator.verify.verification import Verification

Agreement = Literal["agrees", "differs", "unplayable", "unfinished"]
_SUMS: dict[Agreement, tuple[str, str]] = {
    "agrees": ("agrees", "agree"),
    "differs": ("differs", "differ"),
    "unplayable": ("cannot be played by Claude Code",) * 2,
    "unfinished": ("did not finish",) * 2,
}
_SURPRISES = "Real results that are not as scripted. Neither side is at fault; both went on from the real ones:"
_WIDTH, _LEAD = 280, 60  # of one side of a difference, and of what the sides share before they part


class VerificationReport:
    def __init__(self, program: Program) -> None:
        self._console, self._release = open_console(), program.version
        self._say(f"Claude Code {program.version}, at {short_path(program.file)}", "quiet")
        self._say(f"hooksim {version.HOOKSIM}, mirroring Claude Code {version.CLAUDE_CODE}\n", "quiet")

    def playing(self, name: str) -> AbstractContextManager[object]:
        return self._console.status(Text(f"Playing {visible(name)} on both sides"))

    def not_compared(self, name: str, outcome: Agreement, why: str) -> None:
        self._say(f"– {name}: {_SUMS[outcome][0]}", "warning")
        self._say(f"{why[0].upper()}{why[1:]}.", indent=2)

    def compared(self, name: str, result: Verification) -> None:
        if result.differences:
            self._say(f"✗ {name}: {count(len(result.differences), 'difference')}", "bad")
        else:
            sizes = count(result.events, "event"), count(result.calls, "call"), count(result.requests, "request")
            self._say(f"✓ {name}: they agree on {listing(sizes)} to the model", "good")
        self._list(result.differences, indent=2)
        if result.surprises:
            self._say(_SURPRISES, "warning", 2)
        for surprise in result.surprises:
            sides = ("scripted", surprise.scripted), ("real", surprise.real)
            self._pair(f"{surprise.call}, on line {surprise.line}", *sides, indent=4)
        if result.unsteady:
            self._say("Not counted, because it changed when the scenario was played again:", "warning", 2)
        self._list(result.unsteady, indent=4)
        for remark in result.remarks:
            self._say(remark, "quiet", 2)

    def conclude(self, outcomes: Counter[Agreement]) -> None:
        sums = (f"{outcomes[name]} {words[outcomes[name] > 1]}" for name, words in _SUMS.items() if outcomes[name])
        against = f"Claude Code {self._release} against hooksim {version.HOOKSIM}"
        self._say(f"\n{against}: of {count(outcomes.total(), 'scenario')}, {listing(sums)}.")
        if outcomes["differs"] and self._release != version.CLAUDE_CODE:
            self._say(f"This hooksim mirrors {version.CLAUDE_CODE}, so the difference may be one between releases.")

    def _list(self, differences: list[Difference], indent: int) -> None:
        """A field that differs in the same way in many events is shown once."""
        groups: dict[tuple[str, str, str], list[Difference]] = {}
        for difference in differences:
            key = difference.field or difference.subject, difference.real, difference.simulated
            groups.setdefault(key, []).append(difference)
        for first, *others in groups.values():
            subject = first.subject
            if others and first.field:
                subject += f", and of {count(len(others), 'more event')}"
            self._pair(subject, ("Claude Code", first.real), ("hooksim", first.simulated), indent=indent)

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
        head = Text.assemble(" " * indent, (label, STYLES["quiet"]))
        print_hanging(self._console, head, Text(visible(text), STYLES[tone]))
