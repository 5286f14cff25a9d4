"""What came of one event that was fired on request."""

from collections.abc import Iterable, Iterator

from msgspec import Struct

from simulator.analysis.barred import barred_calls, why_unasked
from simulator.analysis.diagnosis import Finding
from simulator.analysis.diagnosis.diagnoser import Diagnoser, distinct
from simulator.analysis.diagnosis.evidence import selects
from simulator.analysis.diagnosis.mistakes.machines import OF_OTHER_SYSTEMS
from simulator.analysis.diagnosis.mistakes.rules import INVALID
from simulator.analysis.diagnosis.programs import may_decide
from simulator.analysis.untried import remarks_on_programs
from simulator.common.events import GUARD_EVENTS
from simulator.fire.only_event import OnlyEvent
from simulator.trace import entries as e
from simulator.trace.hooks import Hook, HookRun, Skip
from simulator.trace.trace import Trace


class Report(Struct, frozen=True):
    event: e.Fired | None  # None if the session never got there
    runs: tuple[tuple[Hook, HookRun], ...] = ()
    skipped: tuple[tuple[Hook, Skip], ...] = ()
    consequences: tuple[e.Entry, ...] = ()  # or, with no event, what stood in its way
    findings: tuple[Finding, ...] = ()
    asides: tuple[Finding, ...] = ()  # those of the findings that had no part in what happened
    answerers: tuple[str, ...] = ()  # the names of PermissionRequest hooks, not run here, that a prompt would reach
    remarks: tuple[str, ...] = ()  # such as on programs that its hooks may have done without


def report_on(trace: Trace, only: OnlyEvent) -> Report:
    events = [(at, entry) for at, entry in enumerate(trace.entries) if isinstance(entry, e.Fired)]
    named = [(at, event) for at, event in events if event.event == only.event]
    matching = [(at, event) for at, event in named if only.match in (None, event.match)]
    if not (found := [(at, event) for at, event in named if event.runs] or matching):
        obstacles = (x for x in trace.entries if isinstance(x, e.CallBegan | e.CallEnded | e.Note | e.Notice))
        return Report(None, consequences=tuple(obstacles), remarks=tuple(map(why_unasked, barred_calls(trace)[-1:])))
    (index, event), hooks = found[0], trace.hooks()
    # A background hook's end stands in for its start.
    runs = {run.hook: run for _, fired in found for run in fired.runs}
    findings = _findings_on(event, trace)
    return Report(
        event,
        tuple(sorted(((hooks[key], run) for key, run in runs.items()), key=lambda pair: pair[0].position)),
        tuple((hooks[skip.hook], skip) for skip in event.skipped),
        tuple(entry for entry in trace.entries[index + 1 :] if _follows_from(entry, event)),
        tuple(findings),
        tuple(_asides(findings, event, runs.values(), trace)),
        tuple(hook.name for hook in hooks.values() if _may_answer(hook, event)),
        tuple(remarks_on_programs(trace)),
    )


def _findings_on(event: e.Fired, trace: Trace) -> list[Finding]:
    """A hint about a hook for other tools, or about another system, would only bury the answer."""
    diagnoser, hooks = Diagnoser(trace), trace.hooks()
    for_others = {skip.hook for skip in event.skipped if skip.reason == "matcher"}

    def is_beside_the_point(finding: Finding, entry: e.Entry) -> bool:
        is_idle = finding.severity == "hint" and finding.hook in for_others and isinstance(entry, e.Configured)
        is_of_calls = finding.name == INVALID.name and event.event not in GUARD_EVENTS
        return is_idle or is_of_calls or finding.name in OF_OTHER_SYSTEMS

    return distinct(
        finding
        for index, entry in enumerate(trace.entries)
        for finding in diagnoser.see(index)
        if (finding.hook is None or hooks[finding.hook].event == event.event)
        and not is_beside_the_point(finding, entry)
    )


def _may_answer(hook: Hook, event: e.Fired) -> bool:
    is_next = (event.event, hook.event) == ("PreToolUse", "PermissionRequest")
    return is_next and not hook.off and selects(hook, event.match or "") and may_decide(hook)


def _asides(findings: list[Finding], event: e.Fired, runs: Iterable[HookRun], trace: Trace) -> Iterator[Finding]:
    """Mere doubts, drawn from the text of a hook that then did not fail, or that is for other tools."""
    bystanders = {run.hook for run in runs if not run.has_failed}
    bystanders |= {skip.hook for skip in event.skipped if skip.reason == "matcher"}
    for finding in findings:
        is_from_text = finding.entry is not None and isinstance(trace.entries[finding.entry], e.Configured)
        if is_from_text and finding.severity != "error" and finding.hook in bystanders:
            yield finding


def _follows_from(entry: e.Entry, event: e.Fired) -> bool:
    """No other event runs its hooks, so whatever any hook says from here on comes from this one."""
    if isinstance(entry, e.CallEnded | e.Answered):
        return event.call_id is not None and entry.call_id == event.call_id
    return isinstance(entry, e.Notice | e.Context | e.Terminal) and entry.hook is not None
