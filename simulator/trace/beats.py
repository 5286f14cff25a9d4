"""A trace in beats: one for each step or call, with all that follows from it. They line up between runs of a script."""

from bisect import bisect_right
from collections import Counter
from typing import NamedTuple

from msgspec import Struct

from simulator.trace import entries as e


class Beat(Struct):
    path: str  # in the script; empty for the session's start
    start: int
    subject: int  # the entry that it is about
    caption: str = ""


class Spot(NamedTuple):
    """Names an entry in a way that holds for another run, too."""

    beat: str
    kind: str  # of the entry, or the name of its event
    nth: int


class Beats:
    def __init__(self) -> None:
        self.all = [Beat("", 0, 0)]
        self.spots: list[Spot] = []  # for each entry
        self.entry_at: dict[Spot, int] = {}
        self.places: dict[str, int] = {}  # where each step and call of the script began
        self._seen: Counter[str] = Counter()
        self._step: e.StepBegan | None = None

    def see(self, index: int, entry: e.Entry) -> None:
        if isinstance(entry, e.StepBegan | e.CallBegan | e.NotReached):
            self.places.setdefault(entry.path, index)
            self._begin(index, entry)
        kind = entry.event if isinstance(entry, e.Fired) else entry.kind
        spot = Spot(self.all[-1].path, kind, self._seen[kind])
        self._seen[kind] += 1
        self.spots.append(spot)
        self.entry_at[spot] = index

    def number_at(self, index: int) -> int:
        return bisect_right(self.all, index, key=lambda beat: beat.start) - 1

    def span(self, number: int) -> range:
        end = self.all[number + 1].start if number + 1 < len(self.all) else len(self.spots)
        return range(self.all[number].start, end)

    def number_of(self, path: str) -> int | None:
        """A call of a step that was not reached has that step's beat."""
        if not path and path not in self.places:
            return 0
        while path not in self.places:
            path = path.rpartition(".")[0]
            if not path or (path in self.places and self.spots[self.places[path]].kind != "not_reached"):
                return None
        return self.number_at(self.places[path])

    def _begin(self, index: int, entry: e.StepBegan | e.CallBegan | e.NotReached) -> None:
        last, caption = self.all[-1], getattr(entry, "caption", "")
        if isinstance(entry, e.StepBegan):
            self._step = entry
        elif isinstance(entry, e.CallBegan) and self._step and entry.path.startswith(self._step.path + "."):
            # A reply and its first call are one beat, unless each has something to say.
            if last.path == self._step.path and last.subject == last.start and not (caption and last.caption):
                last.subject, last.caption = index, caption or last.caption
                return
            caption = caption or self._step.caption
        self.all.append(Beat(entry.path, index, index, caption))
        self._seen.clear()
