"""Which outcomes differ from those of the run before."""

from collections.abc import Iterator
from operator import attrgetter

from screens.app.model.recording import Recording
from screens.text import changed_lines
from simulator.analysis.normalizing import normalized
from simulator.configuration.document import as_object
from simulator.trace import entries as e
from simulator.trace.hooks import Effect, HookRun

MAX_LINES = 12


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
        if not isinstance(old, e.Fired | e.CallEnded) or _outcome(old, before, at) == _outcome(entry, self._now, index):
            return ""
        if old.summary != entry.summary:
            return old.summary
        differences = changed_lines(_in_words(old, before), _in_words(entry, self._now), context=0)
        return "\n".join(["the same outcome, with other output", *differences[:MAX_LINES]])


def _in_words(entry: e.Fired | e.CallEnded, recording: Recording) -> str:
    if isinstance(entry, e.CallEnded):
        lines = [*(f"{key}: {value}" for key, value in entry.input.items()), "" if entry.ran else entry.text]
    else:
        lines = [line for run in sorted(entry.runs, key=attrgetter("hook")) for line in _conduct(run, recording)]
        lines += _files_of(entry)
    return recording.with_own_paths("\n".join(lines))


def _conduct(run: HookRun, recording: Recording) -> Iterator[str]:
    yield f"{recording.hooks[run.hook].name}: {run.status}" + (f", exit {run.exit_code}" if run.exit_code else "")
    for effect in run.effects:
        yield f"{effect.field} {effect.fate}: {effect.whole}".rstrip()
    if run.reason and run.exit_code != 2:
        yield run.reason


def _outcome(entry: e.Fired | e.CallEnded, recording: Recording, at: int) -> str:
    if isinstance(entry, e.CallEnded) and (rivals := recording.rivals_over(at)):
        outcome: object = (entry.verdict, entry.ran, entry.input, [run.hook for run in rivals])
    elif isinstance(entry, e.CallEnded):
        outcome = (entry.summary, entry.input, entry.text if not entry.ran else "")
    else:
        # Hooks run at once, so the order in which they finish, and the summary that follows it, is chance.
        raced = {run.hook for run in entry.rivals}
        effects = (
            (run.status, run.exit_code or 0, run.reason, [_gist(effect, run.hook in raced) for effect in run.effects])
            for run in entry.runs
        )
        outcome = (entry.decision, entry.halted, sorted(effects), _files_of(entry))
    return normalized(repr(outcome), times_count=False)


def _files_of(event: e.Fired) -> list[str]:
    """Whoever changed them. Only the call's own file has its text, since a log is new each time."""
    own = str(as_object(event.payload.get("tool_input")).get("file_path", ""))
    names = {name for run in event.runs for name in run.changed_files}
    texts = {one.after for run in event.runs for one in run.file_changes if own.endswith(f"/{one.path}")}
    return [*(f"changed {name}" for name in sorted(names)), *sorted(texts)]


def _gist(effect: Effect, has_raced: bool) -> tuple[str, ...]:
    if has_raced:
        return effect.field, str(effect.whole)
    return effect.field, effect.fate, str(effect.whole) if effect.told else ""
