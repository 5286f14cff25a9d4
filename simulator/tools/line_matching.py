"""Matches two versions of a file, line by line, for a patch."""

from difflib import Match, SequenceMatcher


class GreedyMatcher(SequenceMatcher[str]):
    """Where a change could stand in several places, it takes the last (two-plugins-and-a-team-policy)."""

    def __init__(self, before: list[str], after: list[str]) -> None:
        super().__init__(None, before, after)
        self._before, self._after = before, after

    def get_matching_blocks(self) -> list[Match]:
        *found, end = super().get_matching_blocks()
        blocks = [self._run_from(0, 0)]
        for old, new, size in found:
            last = blocks[-1]
            taken = max(last.a + last.size - old, last.b + last.size - new, 0)
            if taken < size:
                blocks.append(self._run_from(old + taken, new + taken))
        return [*blocks, end]

    def _run_from(self, old: int, new: int) -> Match:
        size, most = 0, min(len(self._before) - old, len(self._after) - new)
        while size < most and self._before[old + size] == self._after[new + size]:
            size += 1
        return Match(old, new, size)
