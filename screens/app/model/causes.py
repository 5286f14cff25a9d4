"""Which event, and which of its hooks, lies behind a row."""

from itertools import chain

from screens.app.model.recording import Recording
from simulator.trace import entries as e
from simulator.trace.index import after, at_or_before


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
    events = {at: event for at, event in recording.events_of(call).items() if at <= until}
    return min(events, key=lambda at: _interest(events[at], at in recording.findings), default=None)


def foremost_hook(recording: Recording, event: e.Fired) -> str | None:
    """The one that decided, or else that went wrong."""
    failed = (run.hook for run in event.runs if run.has_failed)
    faulted = (hook for hook in event.hooks if recording.findings_of_hook.get(hook))
    muted = (skip.hook for skip in event.skipped if skip.reason == "muted")
    return event.decided_by or next(chain(failed, muted, faulted, event.hooks), None)


def _interest(event: e.Fired, has_findings: bool) -> tuple[bool, ...]:
    return not event.decided_by, not has_findings, not event.runs, not event.skipped
