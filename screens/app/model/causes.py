"""Which event, and which of its hooks, lies behind a row."""

from itertools import chain

from screens.app.model.recording import Recording, after, at_or_before, hooks_of
from screens.story import has_failed
from simulator.trace import entries as e


def event_behind(recording: Recording, index: int, until: int) -> int | None:
    """Nothing after the entry `until` is known yet."""
    entry, call = recording.entries[index], recording.call_at(index)
    if isinstance(entry, e.Fired):
        return index
    if hook := getattr(entry, "hook", None):
        return at_or_before(recording.about["hook", hook], index)
    if isinstance(entry, e.Prompt):
        submitted = after(recording.about["event", "UserPromptSubmit"], index)
        return submitted if submitted == index + 1 <= until else None
    if call is None:
        return None
    events = {at: event for at in call.events if at <= until and isinstance(event := recording.entries[at], e.Fired)}
    return min(events, key=lambda at: _interest(events[at], at in recording.findings), default=None)


def foremost_hook(recording: Recording, event: e.Fired) -> str | None:
    """The one that decided, or else that went wrong."""
    failed = (run.hook for run in event.runs if has_failed(run))
    faulted = (hook for hook in hooks_of(event) if recording.findings_of_hook.get(hook))
    muted = (skip.hook for skip in event.skipped if skip.reason == "muted")
    return event.decided_by or next(chain(failed, muted, faulted, hooks_of(event)), None)


def _interest(event: e.Fired, has_findings: bool) -> tuple[bool, ...]:
    return not event.decided_by, not has_findings, not event.runs, not event.skipped
