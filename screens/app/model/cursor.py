"""A place in a recording. Moving it over what has been recorded runs nothing; only going past the end does."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from msgspec import Struct
from msgspec.structs import replace

from screens.app.model.changes import Changes
from screens.app.model.recording import Recording
from screens.story.row_filter import RowFilter, RowIndex
from simulator.trace.beats import Spot
from simulator.trace.entries import AgentBegan, CallBegan
from simulator.trace.index import after, at_or_before, within

if TYPE_CHECKING:
    from screens.app.model.run import LiveRun


class Move(Struct, frozen=True):
    """A way forward."""

    find: Callable[["Cursor", int], int | None]  # where it ends, from where it began; None while that is not recorded
    asks: bool = False  # whether the person answers the questions on the way
    rests: bool = False  # whether it stops where the script runs out, short of the session's end
    lacking: str = ""  # what to say where there is no such place; without it, the move goes to the end


class Cursor:
    def __init__(self, recording: Recording, run: "LiveRun | None" = None, before: Recording | None = None) -> None:
        self.recording, self.run, self.rows = recording, run, RowIndex(recording)
        self.row_filter, self.position = RowFilter(), 0
        self.furthest = 0 if run else len(recording)
        self.is_growing = False  # for a record that is still being read
        self._changes = Changes(before, recording) if before else None

    @property
    def horizon(self) -> int:
        return self.recording.horizon_of(self.position)

    @property
    def reached(self) -> int:
        """The engine is a little ahead of the person. What they have not stepped to yet stays unseen."""
        return self.recording.horizon_of(self.furthest)

    @property
    def is_complete(self) -> bool:
        return self.run.is_over if self.run else not self.is_growing

    @property
    def is_at_end(self) -> bool:
        return self.is_complete and self.position >= self.recording.last_row()

    @property
    def is_looking_back(self) -> bool:
        return self.horizon < self.reached

    @property
    def changed(self) -> dict[int, str]:
        return self._changes.was if self._changes else {}

    @property
    def spot(self) -> Spot:
        return self.recording.beats.spots[self.position]

    def go(self, index: int) -> None:
        self.position, self.furthest = index, max(index, self.furthest)
        if hiding := self.row_filter.folded.intersection(self.recording.agents_around(index)):
            self.row_filter = replace(self.row_filter, folded=self.row_filter.folded - hiding)

    def back(self) -> None:
        stops, folded = self.rows.stops(self.row_filter), self.row_filter.folded
        found = at_or_before(stops, self.position - 1)
        while found is not None and folded.intersection(self.recording.agents_around(found)):
            found = at_or_before(stops, found - 1)
        self.go(self.position if found is None else found)

    def shift(self, rows: int) -> None:
        """Up or down, among the rows that are there to see."""
        shown = self.rows.shown(self.row_filter)
        for _ in range(abs(rows)):
            found = after(shown, self.position) if rows > 0 else at_or_before(shown, self.position - 1)
            if found is not None and found <= self.reached:
                self.go(found)

    def fold(self) -> bool:
        """Folds or unfolds the subagent at the cursor, and says whether there is one."""
        recording, entry = self.recording, self.recording.entries[self.position]
        start = recording.agent_of_call.get(entry.call_id or "")
        if start is None or start > self.reached:
            start = recording.agent_starts.get(entry.agent_id or "")
        if start is None or not isinstance(began := recording.entries[start], AgentBegan):
            return False
        self.position = start
        self.row_filter = replace(self.row_filter, folded=self.row_filter.folded ^ {began.agent_id or ""})
        return True

    def try_move(self, move: Move) -> bool:
        found = move.find(self, self.position)
        if found is not None:
            self.go(found)
        return found is not None

    async def perform(self, move: Move) -> bool:
        """Plays on as far as it takes, and says whether the place was found."""
        start, has_played = self.position, False
        while (found := move.find(self, start)) is None:
            if has_played and self.run and self.run.is_idle and move.rests:
                self.go(self.recording.last_row())
                return True
            if has_played:
                self._follow()
            if self.run is None or not await self.run.advance(move.asks):
                if has_played or not move.lacking:
                    self.go(self.recording.last_row())
                return False
            has_played = True
        self.go(found)
        return True

    def _follow(self) -> None:
        last = self.recording.stops[-1]
        if last > self.position and not self.row_filter.folded.intersection(self.recording.agents_around(last)):
            self.go(last)


STEP = Move(lambda cursor, start: cursor.rows.next_stop(cursor.row_filter, start), asks=True, rests=True)
TO_THE_END = Move(lambda *_: None)


def to_next(indexes: Callable[[Recording], list[int]], lacking: str) -> Move:
    return Move(lambda cursor, start: after(indexes(cursor.recording), start), lacking=lacking)


def to_place(path: str) -> Move:
    """To the result of the call with this script path, or to what came of the step."""

    def find(cursor: Cursor, _: int) -> int | None:
        recording = cursor.recording
        began = recording.beats.places.get(path)
        if began is not None and isinstance(recording.entries[began], CallBegan) and (call := recording.call_at(began)):
            return call.ended
        span = _whole_beat(cursor, recording.beats.number_of(path))
        return recording.most_telling(span) if span else None

    return Move(find, rests=True)


def to_trouble_at(path: str) -> Move:
    """On from that place to the last thing that went wrong there, such as an expectation that failed."""

    def find(cursor: Cursor, start: int) -> int | None:
        recording, place = cursor.recording, to_place(path).find(cursor, start)
        if place is None:
            return None
        span = _whole_beat(cursor, recording.beats.number_at(place))
        if span is None and cursor.run and not cursor.run.is_idle:
            return None
        return max([place, *within(recording.problems, range(place, span.stop if span else len(recording)))])

    return Move(find, rests=True)


def to_firing(event: str, path: str) -> Move:
    """To the event's first firing once the step with this script path has begun."""

    def find(cursor: Cursor, _: int) -> int | None:
        began = cursor.recording.beats.places.get(path)
        return None if began is None else after(cursor.recording.about["event", event], began)

    return Move(find, rests=True)


def to_spot(spot: Spot) -> Move:
    """To where the person was in another run; or, if that no longer happens, to the end of its beat."""

    def find(cursor: Cursor, start: int) -> int | None:
        found = cursor.recording.beats.entry_at.get(spot)
        return found if found is not None else to_end_of_beat(spot.beat).find(cursor, start)

    return Move(find)


def to_end_of_beat(which: str | int) -> Move:
    """By its script path, or its number."""

    def find(cursor: Cursor, _: int) -> int | None:
        beats = cursor.recording.beats
        span = _whole_beat(cursor, beats.number_of(which) if isinstance(which, str) else which)
        return max(cursor.recording.last_row(span.stop), span.start) if span else None

    return Move(find)


def _whole_beat(cursor: Cursor, number: int | None) -> range | None:
    beats = cursor.recording.beats
    is_whole = number is not None and number + (not cursor.is_complete) < len(beats.all)
    return beats.span(number) if number is not None and is_whole else None
