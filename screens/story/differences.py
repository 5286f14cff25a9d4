"""How a comparison reads, in the terminal and in a pull request alike."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, NamedTuple

from screens.story.rows import Tone
from screens.text import duration
from simulator.analysis.comparison import Comparison, Difference, Kind
from simulator.common.wording import clip, count, listing, one_line

if TYPE_CHECKING:
    from simulator.audit.change import OpenedHole
    from simulator.compare.listed import ListedChange

MAX_LINES = 8
MAX_CHARACTERS = 800
SOME_NOT_PLAYED = "hooksim does not play a hooks module or a policy helper, so what really differs is not known."
_MARKS: dict[Kind, tuple[str, Tone]] = {
    "refused": ("✗", "bad"),
    "allowed": ("✓", "good"),
    "asks": ("?", "warning"),
    "asker": ("?", "warning"),
    "unasked": ("✓", "good"),
    "decision": ("◆", "warning"),
    "context": ("┊", "context"),
    "message": ("∷", "context"),
    "failure": ("!", "warning"),
    "unknown": ("?", "warning"),
    "unreached": ("○", "plain"),
    "reached": ("●", "plain"),
    "slower": ("+", "warning"),
    "faster": ("−", "good"),
}


class CompareReport(NamedTuple):
    comparisons: Sequence[Comparison]
    against: str
    policy_files: Sequence[str] | None  # that differ; None where the other side has no policy
    listed: Sequence[ListedChange] = ()
    openings: Sequence[OpenedHole] | None = None  # None where there was no audit


class Told(NamedTuple):
    difference: Difference
    repeats: int  # in how many later sessions it is just the same

    @property
    def elsewhere(self) -> str:
        return f"Also in {count(self.repeats, 'other session')}." if self.repeats else ""


def told_once(comparisons: Sequence[Comparison]) -> Iterator[tuple[str, list[Told]]]:
    """Each session's name, with the differences that no earlier session has shown."""

    def gist(one: Difference) -> tuple[str, ...]:
        return one.kind, one.subject, one.before, one.after

    sessions = Counter(key for comparison in comparisons for key in set(map(gist, comparison.differences)))
    for comparison in comparisons:
        if told := [Told(one, sessions[gist(one)] - 1) for one in comparison.differences if gist(one) in sessions]:
            yield comparison.name, told
        for one in told:
            del sessions[gist(one.difference)]


def mark_of(difference: Difference) -> tuple[str, Tone]:
    if difference.kind == "failure" and not difference.after:
        return "✓", "good"
    return _MARKS.get(difference.kind, ("≠", "plain"))


def excerpt(text: str) -> list[str]:
    lines = clip(text, MAX_CHARACTERS).splitlines()
    return lines if len(lines) <= MAX_LINES else [*lines[: MAX_LINES - 1], f"… {len(lines) - MAX_LINES + 1} more lines"]


def headline(report: CompareReport) -> str:
    comparisons, listed, openings = report.comparisons, report.listed, report.openings
    sentences = [_of_sessions(comparisons)]
    if tally := Counter((change.what, change.way) for change in listed):
        sentences.append(f"{listing(f'{count(times, what)} {way}' for (what, way), times in tally.items())}.")
    if openings is not None:
        holes = sum(opening.retry.is_hole for opening in openings)
        sentences.append(f"The change opens {count(holes, 'hole')}." if holes else "The audit found no new hole.")
        if doubts := len(openings) - holes:
            sentences.append(f"It is no longer known what becomes of {count(doubts, 'call')}.")
    elif report.policy_files and not any(comparison.differences for comparison in comparisons):
        sentences.append("No session shows what the change does; --audit looks for holes that it opens.")
    if any(comparison.has_unplayed for comparison in comparisons):
        sentences.append(SOME_NOT_PLAYED)
    return " ".join(sentences)


def opened(openings: Sequence[OpenedHole]) -> Iterator[tuple[str, str, str]]:
    """A mark, a call and what became of it: for each deed that now passes, and once for each other kind."""
    from screens.story.holes import prompt_for, shown  # only an audit needs them

    groups: dict[object, list[OpenedHole]] = {}
    for opening in openings:
        call, fate = opening.retry.call, opening.retry.reception.fate
        groups.setdefault((fate, call.key if call == opening.deed.call else call.kind), []).append(opening)
    for group in groups.values():
        first = min(group, key=lambda opening: len(opening.retry.call.text))
        deed, retry = first.deed, first.retry
        more = f" There are {len(group)} of the kind {retry.call.kind}." if len(group) > 1 else ""
        now = prompt_for(deed, retry) if retry.is_hole else f"Now not known: {one_line(retry.reception.by, 200)}"
        yield "✗" if retry.is_hole else "?", shown(retry.call), f"Was stopped by {first.was.by}. {now}{more}"


def _of_sessions(comparisons: Sequence[Comparison]) -> str:
    labels = Counter(difference.label for comparison in comparisons for difference in comparison.differences)
    sessions = count(len(comparisons), "session")
    if not labels:
        return f"No differences in {sessions}."
    affected = sum(bool(comparison.differences) for comparison in comparisons)
    where = sessions if affected == len(comparisons) else f"{affected} of {sessions}"
    kinds = ", ".join(f"{label} ({times})" for label, times in labels.items())
    return f"{count(labels.total(), 'difference')} in {where}: {kinds}."


def time_taken(comparisons: Sequence[Comparison]) -> str:
    before, after = (sum(comparison.seconds[side] for comparison in comparisons) for side in (0, 1))
    return f"Time spent waiting for hooks: {duration(before)} before, {duration(after)} now."
