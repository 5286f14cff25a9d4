"""A real session's record beside its replay. The two are told apart only by what a policy can have changed."""

from pathlib import Path

from msgspec.structs import replace

from simulator.analysis.comparison import Comparison, Difference, compare
from simulator.analysis.side import Side
from simulator.configuration.configuration import Configuration
from simulator.sessions.importing import Imported
from simulator.sessions.record.reader import RecordReader
from simulator.trace import entries as e
from simulator.trace.trace import Trace


def record_for(imported: Imported, transcript: Path, today: Configuration, debug_log: Path | None = None) -> Trace:
    """The record, with the paths of the scenario that was imported from the same transcript. Raises InputError.

    What the scenario leaves out, such as a turn that was abandoned by a rewind, is left out here too.
    """
    reader = RecordReader(transcript, debug_log, today)
    reader.read()
    reader.finish()
    record, origins, paths = reader.trace, reader.outline.origins, imported.paths
    entries: list[e.Entry] = []
    left_out: set[str] = set()  # calls, and the subagents that they started
    is_kept = True
    for entry, following in zip(record.entries, [*record.entries[1:], None], strict=True):
        path = paths.get(origins.get(entry.path, "")) if isinstance(entry, e.StepBegan | e.CallBegan) else None
        if isinstance(entry, e.StepBegan) and not entry.agent_id and (path or isinstance(following, e.Prompt)):
            is_kept = path is not None
        if isinstance(entry, e.CallBegan) and path is None:
            left_out.add(entry.call_id or "")
        if isinstance(entry, e.AgentBegan) and (entry.call_id in left_out or not entry.call_id):
            left_out.add(entry.agent_id or "")
        if isinstance(entry, e.Configured | e.Discovered | e.Status):
            entries.append(entry)
        elif left_out.isdisjoint((entry.call_id, entry.agent_id)) and (is_kept or entry.agent_id):
            entries.append(replace(entry, path=path or "") if isinstance(entry, e.StepBegan | e.CallBegan) else entry)
    copy = replace(record, entries=entries, script=())
    copy.secrets = record.secrets
    return copy


def then_and_now(record: Trace, replay: Trace) -> Comparison:
    """The record is from `record_for`. Neither times nor results, which a replay only repeats, are compared."""
    comparison = compare(record, replay)
    blocked_alike = _blocked_alike(comparison, record, replay)
    differences = (each for each in comparison.differences if _is_of_the_policy(each, record, replay))
    kept = (each for each in differences if each.kind not in ("decision", "context") or each.path not in blocked_alike)
    return replace(comparison, differences=tuple(kept))


def _blocked_alike(comparison: Comparison, record: Trace, replay: Trace) -> set[str]:
    """The record may not name the hook that blocked, and of several that do, chance picks the one that decides."""
    if not (decided := {each.path for each in comparison.differences if each.kind == "decision"}):
        return set()
    then, now = Side(record, replay), Side(replay, record)
    return {path for path in decided if then.decided_events(path) == now.decided_events(path)}


def _is_of_the_policy(difference: Difference, record: Trace, replay: Trace) -> bool:
    was = None if difference.before_entry is None else record.entries[difference.before_entry]
    now = None if difference.after_entry is None else replay.entries[difference.after_entry]
    match difference.kind:
        case (
            "result" | "asker" | "reached" | "slower" | "faster" | "message" | "file"
        ):  # nor does a transcript keep these
            return False
        case "asks" | "unasked":
            return isinstance(was, e.CallEnded) and was.chain[-1].by != "unknown"
        case "reason" if isinstance(was, e.CallEnded) and isinstance(now, e.CallEnded):
            return was.chain[-1].by != now.chain[-1].by
        case "input":
            return _is_rewritten(was, record) or _is_rewritten(now, replay)
    return True


def _is_rewritten(call: e.Entry | None, trace: Trace) -> bool:
    events = (event for event in trace.of(e.Fired) if call and event.call_id == call.call_id)
    return any("updatedInput" in run.specific for event in events for run in event.runs)
