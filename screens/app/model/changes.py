"""Which outcomes differ from those of the run before."""

from screens.app.model.recording import Recording
from simulator.analysis.normalizing import normalized
from simulator.trace import entries as e
from simulator.trace.hooks import Effect


class Changes:
    def __init__(self, before: Recording, now: Recording) -> None:
        self._before, self._now, self._compared = before, now, 0
        self._was: dict[int, str] = {}

    @property
    def was(self) -> dict[int, str]:
        """For each entry that changed, what happened in its place before."""
        for index in range(self._compared, len(self._now)):
            if said := self._difference(index):
                self._was[index] = said
        self._compared = len(self._now)
        return self._was

    def _difference(self, index: int) -> str:
        entry, before, spot = self._now.entries[index], self._before, self._now.beats.spots[index]
        if not isinstance(entry, e.Fired | e.CallEnded):
            return ""
        at = before.beats.entry_at.get(spot)
        if at is None:
            beat = before.beats.number_of(spot.beat)
            was_played = beat is not None and beat + 1 < len(before.beats.all)
            return "This did not happen" if was_played and (isinstance(entry, e.CallEnded) or entry.runs) else ""
        old = before.entries[at]
        if not isinstance(old, e.Fired | e.CallEnded) or _outcome(old) == _outcome(entry):
            return ""
        return f"{old.summary} (with other output)" if old.summary == entry.summary else old.summary


def _outcome(entry: e.Fired | e.CallEnded) -> str:
    if isinstance(entry, e.CallEnded):
        outcome: object = (entry.summary, entry.input, entry.text if not entry.ran else "")
    else:
        # Hooks run at once, so the order in which they finish, and the summary that follows it, is chance.
        effects = ((run.status, run.exit_code or 0, [_gist(effect) for effect in run.effects]) for run in entry.runs)
        outcome = (entry.decision, entry.halted, sorted(effects))
    return normalized(repr(outcome), times_count=False)


def _gist(effect: Effect) -> tuple[str, ...]:
    return effect.field, effect.fate, str(effect.whole) if effect.told else ""
