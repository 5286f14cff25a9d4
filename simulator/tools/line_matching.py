"""Matches two versions of a file, line by line, for a patch."""

from collections import Counter
from collections.abc import Iterator
from difflib import Match, SequenceMatcher
from itertools import pairwise

LONG = 1000  # lines


class GreedyMatcher(SequenceMatcher[str]):
    """Where a change could stand in several places, it takes the last (two-plugins-and-a-team-policy)."""

    def __init__(self, before: list[str], after: list[str]) -> None:
        super().__init__(None, before, after)
        self._before, self._after = before, after

    def get_matching_blocks(self) -> list[Match]:
        blocks = [self._run_from(0, 0)]
        for old, new in self._pairs():
            last = blocks[-1]
            if old >= last.a + last.size and new >= last.b + last.size:
                blocks.append(self._run_from(old, new))
        return [*blocks, Match(len(self._before), len(self._after), 0)]

    def _pairs(self) -> Iterator[tuple[int, int]]:
        """Of the places of matching lines.

        difflib searches all that remains again after each match: a minute, if a word is replaced all through a lock
        file. So a long file is first cut up at the lines that each version has just once.
        """
        olds, news = range(len(self._before)), range(len(self._after))
        cuts = list(self._matched(olds, news, _once(self._before) & _once(self._after))) if len(olds) > LONG else []
        cuts = cuts if len(cuts) > LONG // 10 else []  # a few may be just those that have moved
        for (old, new), cut in pairwise([(-1, -1), *cuts, (len(olds), len(news))]):
            shared = set(self._before[old + 1 : cut[0]]) & set(self._after[new + 1 : cut[1]])
            yield from self._matched(olds[old + 1 : cut[0]], news[new + 1 : cut[1]], shared) if shared else ()
            yield from [cut] if cut[0] in olds else ()

    def _matched(self, olds: range, news: range, among: set[str]) -> Iterator[tuple[int, int]]:
        """The other lines are left out, since each would end a match."""
        kept_olds = [place for place in olds if self._before[place] in among]
        kept_news = [place for place in news if self._after[place] in among]
        matcher = SequenceMatcher(None, [self._before[at] for at in kept_olds], [self._after[at] for at in kept_news])
        for old, new, size in matcher.get_matching_blocks():
            yield from zip(kept_olds[old : old + size], kept_news[new : new + size], strict=True)

    def _run_from(self, old: int, new: int) -> Match:
        size, most = 0, min(len(self._before) - old, len(self._after) - new)
        while size < most and self._before[old + size] == self._after[new + size]:
            size += 1
        return Match(old, new, size)


def _once(lines: list[str]) -> set[str]:
    return {line for line, times in Counter(lines).items() if times == 1}
