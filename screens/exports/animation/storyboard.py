"""Which steps of a session an animation shows. A long one keeps the steps that tell most."""

from collections import Counter
from typing import NamedTuple

from screens.story.story import Story
from simulator.trace import entries as e
from simulator.trace.index import within

MAX_SHOTS = 80
MAX_SHOTS_OF_A_BEAT = 6


class Shot(NamedTuple):
    beat: int
    position: int  # the entry that the cursor is on
    ends_the_beat: bool
    skipped: int = 0  # how many beats were left out just before it


def shots_of(story: Story) -> list[Shot]:
    positions = {beat: found for beat in range(len(story.beats.all)) if (found := _positions_in(story, beat))}
    chosen, room = set(), MAX_SHOTS
    for beat in _by_interest(story, list(positions)):
        if (room := room - len(positions[beat])) < 0:
            break
        chosen.add(beat)
    shots, skipped = [], 0
    for beat, (first, *rest) in positions.items():
        if beat in chosen:
            shots += [Shot(beat, first, not rest, skipped), *(Shot(beat, each, each == rest[-1]) for each in rest)]
        skipped = 0 if beat in chosen else skipped + 1
    return shots


def _positions_in(story: Story, beat: int) -> list[int]:
    """Where a step in the app would rest. A line that was not reached is worth a look too."""
    span = story.beats.span(beat)
    stops = list(within(story.stops, span)) or list(within(story.of_kind[e.NotReached], span))
    if not beat:
        stops = stops[1:] or stops  # the opening frame has shown the settings
    if len(stops) > MAX_SHOTS_OF_A_BEAT:
        return sorted({*stops[: MAX_SHOTS_OF_A_BEAT - 2], story.most_telling(span), stops[-1]})
    return stops


def _by_interest(story: Story, beats: list[int]) -> list[int]:
    """Both ends, and then refusals, problems, hooks that acted and captions: one of each sort before any second."""
    seen: Counter[object] = Counter()
    order = {}
    for beat in beats:
        rank, sort = _interest_of(story, beat)
        is_an_end = beat in beats[:2] or beat == beats[-1]
        order[beat] = (not is_an_end, sort is None, seen[rank, sort], rank)
        seen[rank, sort] += 1
    return sorted(beats, key=order.__getitem__)


def _interest_of(story: Story, beat: int) -> tuple[int, object]:
    """Its rank, the lowest first, and what makes two beats alike. That is None where nothing stands out."""
    span = story.beats.span(beat)
    deeds = [at for at in within(story.firings, span) if at not in story.folding.folded]
    for rank, found in enumerate((within(story.denials, span), within(story.problems, span), deeds)):
        if found:
            entry = story.entries[found[0]]
            hooks = frozenset(run.hook for run in entry.runs) if isinstance(entry, e.Fired) else None
            return rank, (entry.kind, getattr(entry, "decided_by", None) or hooks)
    return 3, story.beats.all[beat].caption or None
