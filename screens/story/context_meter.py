"""How much is in Claude's context at any entry, how much of that hooks put there, and what it has lost."""

from bisect import bisect_right
from typing import NamedTuple

from simulator.trace import entries as e


class Size(NamedTuple):
    """In characters."""

    total: int
    from_hooks: int


class ContextMeter:
    """Of the main conversation. A subagent's context is its own."""

    def __init__(self) -> None:
        self._sums = [Size(0, 0)]  # before each entry
        self._additions: list[int] = []
        self._forgettings: list[int] = []
        self._first_kept: list[int] = []  # by each of those

    def see(self, index: int, entry: e.Entry) -> None:
        size = self._sums[-1]
        if entry.agent_id is None and isinstance(entry, e.Context | e.CallEnded | e.Reply | e.CallBegan):
            length = len(entry.text)
            size = Size(size.total + length, size.from_hooks + (length if is_from_a_hook(entry) else 0))
            if isinstance(entry, e.Context | e.CallEnded):
                self._additions.append(index)
        elif isinstance(entry, e.Forgot):
            kept = self._additions[-entry.kept :] if entry.kept > 0 else []
            self._forgettings.append(index)
            self._first_kept.append(kept[0] if kept else index)
        self._sums.append(size)

    def first_kept(self, at: int) -> int:
        """By then, Claude no longer sees the entries before this one."""
        count = bisect_right(self._forgettings, at)
        return self._first_kept[count - 1] if count else 0

    def size(self, at: int) -> Size:
        return self.size_of(range(self.first_kept(at), at + 1))

    def removed(self, forgetting: int) -> range:
        return range(self.first_kept(forgetting - 1), self.first_kept(forgetting))

    def size_of(self, span: range) -> Size:
        before, after = self._sums[span.start], self._sums[span.stop]
        return Size(after.total - before.total, after.from_hooks - before.from_hooks)


def is_from_a_hook(entry: e.Entry) -> bool:
    if isinstance(entry, e.CallEnded):
        return not entry.ran and any(link.by == "hook" for link in entry.chain[-1:])
    return isinstance(entry, e.Context) and entry.hook is not None
