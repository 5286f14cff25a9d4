"""Matches two versions of a file, line by line, for a patch."""

from collections.abc import Iterator
from difflib import Match, SequenceMatcher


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

        Lines that only one version has are left out first. Each would end a match, and difflib searches all that
        remains of the file again for every match: a minute, if a word is replaced all through a lock file.
        """
        shared = set(self._before) & set(self._after)
        olds = [place for place, line in enumerate(self._before) if line in shared]
        news = [place for place, line in enumerate(self._after) if line in shared]
        matcher = SequenceMatcher(None, [self._before[old] for old in olds], [self._after[new] for new in news])
        for old, new, size in matcher.get_matching_blocks():
            yield from zip(olds[old : old + size], news[new : new + size], strict=True)

    def _run_from(self, old: int, new: int) -> Match:
        size, most = 0, min(len(self._before) - old, len(self._after) - new)
        while size < most and self._before[old + size] == self._after[new + size]:
            size += 1
        return Match(old, new, size)
