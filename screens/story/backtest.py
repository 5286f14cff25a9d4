"""What a backtest says, for the terminal and for Markdown. This text has yet to be made safe to show."""

import math
from collections.abc import Iterator

from screens.story.costs import context_text, time_text
from screens.story.differences import SOME_NOT_PLAYED
from screens.story.rows import Tone
from screens.text import a_few_of
from simulator.analysis.costs import CHARACTERS_PER_TOKEN
from simulator.common.wording import count, listing
from simulator.compare.backtest import Backtest, ChangeKind, PolicyTotals, Tallied

MAX_RULES = 5
_MARKS: dict[ChangeKind, tuple[str, Tone]] = {
    "newly refused": ("✗", "bad"),
    "now blocks": ("✗", "bad"),
    "now fails": ("!", "bad"),
    "newly allowed": ("!", "warning"),
    "no longer blocks": ("!", "warning"),
    "now prompts": ("?", "warning"),
    "no longer prompts": ("✓", "good"),
    "no longer fails": ("✓", "good"),
}


def mark_of_change(kind: ChangeKind) -> tuple[str, Tone]:
    return _MARKS.get(kind, ("·", "context"))


def title_of(backtest: Backtest) -> str:
    return f"{count(backtest.sessions, 'session')} and {count(backtest.before.calls, 'call')}, replayed"


def totals_of(backtest: Backtest) -> list[tuple[str, str, str]]:
    """Each is a title, and the figure before and now."""
    titles = ("Calls refused", "Permission prompts", "Time waited for hooks", "Context added")
    return list(zip(titles, _figures(backtest.before), _figures(backtest.after), strict=True))


def causes_of(backtest: Backtest) -> list[tuple[str, dict[ChangeKind, Tallied]]]:
    """The hook or rule that changes most first."""
    causes = sorted(
        backtest.changes.items(), key=lambda cause: (-sum(each.times for each in cause[1].values()), cause[0])
    )
    return [
        (f"{cause}, which is no longer configured" if cause in backtest.gone else cause, changes)
        for cause, changes in causes
    ]


def occasions_of(tallied: Tallied) -> str:
    sessions = (
        listing(sorted(tallied.sessions)) if len(tallied.sessions) <= 3 else f"{len(tallied.sessions):,} sessions"
    )
    return f"{count(tallied.times, 'time')}, in {sessions}"


def caveats_of(backtest: Backtest) -> Iterator[str]:
    if backtest.has_unplayed:
        yield SOME_NOT_PLAYED
    for why in dict.fromkeys(backtest.held_back.values()):
        names = listing(sorted(name for name, own in backtest.held_back.items() if own == why))
        yield f"It is not known what {names} would really do: {why}."
    if unknown := backtest.before.prompts_unknown:
        yield f"For {count(unknown, 'call')}, an older transcript does not say whether the person was asked."
    if backtest.before.is_partly_timed:
        yield "Without a debug log, the time of hooks that were silent is not on record."
    if (left := backtest.not_reached).times:
        which = f"{listing(left.examples)}{' among them' if left.times > len(left.examples) else ''}"
        where = a_few_of(sorted(left.sessions), 3)
        yield (
            f"{count(left.times, 'call')} would not be reached, since a turn now ends sooner, as when no Stop hook "
            f"sends Claude back: {which}, in {where}."
        )
    yield from (f"Not replayed: {problem}" for problem in backtest.problems)


def _figures(totals: PolicyTotals) -> tuple[str, ...]:
    characters = totals.context_characters
    return (
        f"{totals.refused:,}",
        f"{'≥' if totals.prompts_unknown else ''}{totals.prompts:,}",
        f"{'≥' if totals.is_partly_timed else ''}{time_text(totals.waited_ms)}",
        context_text(characters, math.ceil(characters / CHARACTERS_PER_TOKEN)) if characters else "0",
    )
