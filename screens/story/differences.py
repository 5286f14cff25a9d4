"""How a comparison reads, in the terminal and in a pull request alike."""

from collections import Counter
from collections.abc import Sequence

from screens.story.rows import Tone
from screens.text import duration
from simulator.analysis.comparison import Comparison, Difference, Kind
from simulator.common.wording import clip, count

MAX_LINES = 8
MAX_CHARACTERS = 800
_MARKS: dict[Kind, tuple[str, Tone]] = {
    "refused": ("✗", "bad"),
    "allowed": ("✓", "good"),
    "asks": ("?", "warning"),
    "unasked": ("✓", "good"),
    "decision": ("◆", "warning"),
    "context": ("┊", "context"),
    "message": ("∷", "context"),
    "failure": ("!", "warning"),
    "unreached": ("○", "plain"),
    "reached": ("●", "plain"),
    "slower": ("+", "warning"),
    "faster": ("−", "good"),
}


def mark_of(difference: Difference) -> tuple[str, Tone]:
    return _MARKS.get(difference.kind, ("≠", "plain"))


def excerpt(text: str) -> list[str]:
    lines = clip(text, MAX_CHARACTERS).splitlines()
    return lines if len(lines) <= MAX_LINES else [*lines[: MAX_LINES - 1], f"… {len(lines) - MAX_LINES + 1} more lines"]


def headline(comparisons: Sequence[Comparison]) -> str:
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
