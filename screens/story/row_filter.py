"""Which rows the transcript shows: whose view it is, the filter, and the subagents that are folded."""

from typing import Literal, Self

from msgspec import Struct
from msgspec.structs import replace

from screens.story.rows import Row
from screens.story.story import Story
from simulator.trace import entries as e
from simulator.trace.index import after

Viewer = Literal["both", "person", "claude"]
VIEWERS: tuple[Viewer, ...] = ("both", "person", "claude")


class RowFilter(Struct, frozen=True):
    viewer: Viewer = "both"
    only_hooks: bool = False
    folded: frozenset[str] = frozenset()
    shows_all: bool = False  # events with no hook, hooks that changed nothing, and each telling of a fact

    @property
    def is_calm(self) -> bool:
        return self.viewer == "both" and not (self.only_hooks or self.shows_all)

    def with_next_viewer(self) -> Self:
        return replace(self, viewer=VIEWERS[(VIEWERS.index(self.viewer) + 1) % len(VIEWERS)], only_hooks=False)


class RowIndex:
    """The rows of one story under any filter."""

    def __init__(self, story: Story) -> None:
        self._story, self._sorted = story, 0
        self._by_viewer: dict[Viewer, list[int]] = {viewer: [] for viewer in VIEWERS}
        self._calm: list[int] = []
        self._texts: dict[int, str] = {}
        self._unfolded: tuple[RowFilter, int, list[int]] | None = None
        self._matched: tuple[object, list[int]] = None, []
        self._catch_up()

    def shown(self, row_filter: RowFilter) -> list[int]:
        self._catch_up()
        rows = self._story.firings if row_filter.only_hooks else self._by_viewer[row_filter.viewer]
        rows = self._calm if row_filter.is_calm else rows
        if not row_filter.folded:
            return rows
        if not self._unfolded or self._unfolded[:2] != (row_filter, self._sorted):
            hidden = set().union(*(self._story.inside[agent] for agent in row_filter.folded))
            self._unfolded = (row_filter, self._sorted, [index for index in rows if index not in hidden])
        return self._unfolded[2]

    def stops(self, row_filter: RowFilter) -> list[int]:
        """Where events are not shown, each row is worth a step."""
        shows_events = row_filter.viewer == "both" and not row_filter.only_hooks
        return self._story.stops if shows_events else self.shown(row_filter)

    def next_stop(self, row_filter: RowFilter, index: int) -> int | None:
        stops = self.stops(row_filter)
        found = after(stops, index)
        while found is not None and row_filter.folded.intersection(self._story.agents_around(found)):
            found = after(stops, found)
        return found

    def matching(self, row_filter: RowFilter, words: str) -> list[int]:
        """Folded rows too. An event matches by its hooks' names and output."""
        rows = self.shown(replace(row_filter, folded=frozenset(), shows_all=True))
        words, texts, repeats = words.lower(), self._texts, self._story.folding.teller if row_filter.is_calm else {}
        if self._matched[0] != (question := (row_filter, words, self._sorted)):
            self._matched = question, [index for index in rows if words in texts[index] and index not in repeats]
        return self._matched[1]

    def _catch_up(self) -> None:
        story = self._story
        for index in range(self._sorted, len(story)):
            if row := story.rows[index]:
                entry = story.entries[index]
                for viewer in _viewers(entry, row):
                    self._by_viewer[viewer].append(index)
                if self._by_viewer["both"][-1:] == [index] and index not in story.folding.folded:
                    self._calm.append(index)
                runs = entry.runs if isinstance(entry, e.Fired) else ()
                more = (f"{story.hooks[run.hook].text} {run.stdout[:2000]} {run.stderr[:2000]}" for run in runs)
                self._texts[index] = " ".join((row.label, row.text, *more)).lower()
        self._sorted = len(story)


def _viewers(entry: e.Entry, row: Row) -> tuple[Viewer, ...]:
    if entry.is_echo:
        return ("claude",) if row.seen == "claude" else ("person",)
    if isinstance(entry, e.Reply) and entry.shown is not None:
        return ("both", "claude")
    if row.seen == "hooksim":
        return ("both",)
    return VIEWERS if row.seen == "both" else ("both", row.seen)
