"""Reads a trace, entry by entry, for mistakes."""

from collections.abc import Iterable, Sequence

from msgspec.structs import replace

from simulator.analysis.barred import writes_barred_by_read_rules
from simulator.analysis.diagnosis.evidence import History, Policy, Probed, Run
from simulator.analysis.diagnosis.finding import SEVERITIES, Finding
from simulator.analysis.diagnosis.mistake import MISTAKES, Mistake, Sign
from simulator.analysis.diagnosis.silence import silenced_for
from simulator.common.events import EVENTS, Block
from simulator.configuration.document import as_object
from simulator.trace.entries import CallEnded, Configured, Discovered, Fired
from simulator.trace.hooks import HookRun
from simulator.trace.trace import Trace

Sightings = list[tuple[Mistake, Sign]]


class Diagnoser:
    """It reads nothing but the trace."""

    def __init__(self, trace: Trace, only_runs: bool = False) -> None:
        self._trace, self._only_runs = trace, only_runs
        self._history = History(Policy(Configured(hooks=(), problems=())), trace.workspace)
        self._standing: Sightings = []  # static signs that are shown again beside events

    def see(self, index: int) -> list[Finding]:
        """What belongs beside this entry. Call it once for each entry, in order."""
        match self._trace.entries[index]:
            case Configured() as configured:
                seen = self._see_configuration(configured)
            case Discovered(hook=hook):
                self._history.hooks[hook.id] = hook
                return []
            case Fired() as fired if fired.event in EVENTS:
                seen = self._see_event(fired)
            case CallEnded() as call:
                seen = self._see_call(call)
            case _:
                return []
        silenced = self._history.policy.configured.silenced
        return findings_of([(kind, sign) for kind, sign in seen if not kind.is_among(silenced)], index)

    def _see_configuration(self, configured: Configured) -> Sightings:
        policy = self._history.policy = Policy(configured)
        self._history.hooks |= {hook.id: hook for hook in configured.hooks}
        if self._only_runs:
            return []
        seen = [(kind, sign) for kind in MISTAKES.values() for detect in kind.in_policy for sign in detect(policy)]
        self._standing = [(kind, sign) for kind, sign in seen if sign.matters_at]
        return seen

    def _see_event(self, fired: Fired) -> Sightings:
        history = self._history
        runs = [Run(history.hooks[run.hook], run, fired, history) for run in fired.runs if run.hook in history.hooks]
        runs.sort(key=lambda run: run.hook.position)
        self._remember(fired, runs)
        runs = [run for run in runs if _is_evidence(run.result)]
        seen = [
            (kind, replace(sign, hook=sign.hook or run.hook))
            for run in runs
            for kind in MISTAKES.values()
            for detect in kind.in_run
            if (sign := detect(run))
        ]
        seen += [(kind, sign) for kind in MISTAKES.values() for detect in kind.in_event for sign in detect(runs)]
        standing = self._standing
        if self._trace.record:  # what is wrong today says nothing of the other hooks that ran then
            standing = [(kind, sign) for kind, sign in standing if sign.hook and fired.run_of(sign.hook.id)]
        return seen + [(kind, sign) for kind, sign in standing if sign.matters_at and sign.matters_at(fired)]

    def _remember(self, fired: Fired, runs: list[Run]) -> None:
        history = self._history
        if fired.late:
            return
        history.of_calls.setdefault(fired.call_id, {})[fired.event] = fired
        if fired.event == "PreToolUse":
            path = as_object(fired.payload.get("tool_input")).get("file_path")
            if fired.decision == "block" and fired.match in ("Write", "Edit") and fired.decided_by in history.hooks:
                history.refused_files[history.relative(str(path))] = history.hooks[fired.decided_by]
        for run in runs if EVENTS[fired.event].block is Block.KEEPS_WORKING else ():
            key = run.hook.id, fired.agent_id
            so_far = history.sent_back[key] if fired.payload.get("stop_hook_active") else 0
            history.sent_back[key] = so_far + 1 if run.reaches_claude else 0

    def _see_call(self, call: CallEnded) -> Sightings:
        history = self._history
        seen = [(kind, sign) for kind in MISTAKES.values() for see in kind.in_call if (sign := see(call, history))]
        history.of_calls.pop(call.call_id, None)
        return seen


def _is_evidence(run: HookRun) -> bool:
    has_ended = run.status not in ("background", "cancelled", "unknown")
    return has_ended and run.cause != "contained" and not run.is_reconstructed


def findings_of(seen: Sightings, entry: int | None) -> list[Finding]:
    heard = ((kind, sign) for kind, sign in seen if not (sign.hook and kind.is_among(silenced_for(sign.hook))))
    return distinct(kind.finding(sign, entry) for kind, sign in heard)


def cause_of(finding: Finding) -> str:
    return MISTAKES[finding.name].kin or finding.name


def distinct(findings: Iterable[Finding]) -> list[Finding]:
    """The worst first. One of each name for a hook, and one for hooks that share a script or a matcher."""
    kept: list[Finding] = []
    known: set[tuple[object, ...]] = set()
    for finding in sorted(findings, key=lambda finding: SEVERITIES.index(finding.severity)):
        keys: set[tuple[object, ...]] = {(finding.name, finding.location, finding.message)}
        keys |= {(cause_of(finding), finding.hook)} if finding.hook else set()
        kept += [finding] if known.isdisjoint(keys) else []
        known |= keys
    return kept


def diagnose(trace: Trace, only_runs: bool = False) -> list[Finding]:
    """Each finding once, beside the first entry that shows it at its worst.

    `only_runs` leaves out those that the configuration alone shows.
    """
    diagnoser = Diagnoser(trace, only_runs)
    return distinct(finding for index in range(len(trace.entries)) for finding in diagnoser.see(index))


def conclude(traces: Sequence[Trace], policy: Policy) -> list[Finding]:
    """What the probe's sessions show when they are taken together."""
    let_through: set[object] = set()
    barred = [path for trace in traces for path in writes_barred_by_read_rules(trace)]
    probed = {hook.id: Probed(hook, policy, [], let_through, barred) for hook in policy.hooks}
    for trace in traces:
        history, in_doubt = History(policy, trace.workspace), set()
        for fired in trace.of(Fired):
            for run in (run for run in fired.runs if run.hook in probed):
                if run.is_in_doubt or run.assumed or run.status == "cancelled":
                    in_doubt.add(fired.call_id)
                elif run.status != "background":
                    probed[run.hook].runs.append(Run(probed[run.hook].hook, run, fired, history))
        for call in trace.of(CallEnded):
            is_stopped = any(link.by in ("hook", "rule") and link.verdict != "allow" for link in call.chain)
            if not is_stopped and call.call_id not in in_doubt:
                let_through.add(call.input.get("command"))
    detectors = [(kind, detect) for kind in MISTAKES.values() for detect in kind.in_probe]
    signs = ((kind, one.hook, detect(one)) for one in probed.values() for kind, detect in detectors)
    return findings_of([(kind, replace(sign, hook=sign.hook or hook)) for kind, hook, sign in signs if sign], None)
