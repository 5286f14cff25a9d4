"""Tries a scenario's expectations on Claude Code's side. One that this side cannot tell does not pass."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import takewhile

from msgspec.structs import replace

from simulator.common.yaml_document import line_of
from simulator.scenario.checking.expectations import Evidence, judge
from simulator.scenario.expectation import Expectation
from simulator.scenario.parts import Place
from simulator.scenario.scenario import Scenario
from simulator.scenario.steps import Call, Step, walk
from simulator.trace import entries as e
from simulator.trace.trace import Trace
from simulator.verify.hook_runs import SeenRun
from simulator.verify.observation import Observation
from simulator.verify.real.progress import StepLog
from simulator.verify.sides import Judged

_NO_SCREEN = "Claude Code keeps no record of what it shows"
_NO_REQUESTS = "no request leaves the sandbox, and none is read there"
_NEVER_KNOWN = {
    "person_told": _NO_SCREEN,
    "person_not_told": _NO_SCREEN,
    "sent": _NO_REQUESTS,
    "not_sent": _NO_REQUESTS,
    "dropped": "Claude Code keeps no record of the settings that it drops",
}


def judge_real_side(
    scenario: Scenario, trace: Trace, seen: Observation, progress: StepLog, runs: Sequence[SeenRun]
) -> Judged:
    """Each check is also appended to the trace. `runs` are those in the debug log."""
    judged, side = Judged(), _RealSide(trace, seen, progress, runs)
    for item, _ in walk(scenario.steps):
        if item.expect:
            side.judge(item.expect, item, item.place, item.text or "this reply", judged)
    if scenario.expect:
        side.judge(scenario.expect, None, Place("", line_of(scenario.lines, ("expect",))), "the session", judged)
    trace.entries += judged.checks + judged.unknown
    return judged


class _RealSide:
    def __init__(self, trace: Trace, seen: Observation, progress: StepLog, runs: Sequence[SeenRun]) -> None:
        self._trace, self._progress, self._runs = trace, progress, runs
        self._hooks, self._call_ids = trace.hooks(), {path: call_id for call_id, path in seen.calls.items()}

    def judge(self, expect: Expectation, item: Step | Call | None, place: Place, subject: str, judged: Judged) -> None:
        def checked(passed: bool, expected: str, happened: str) -> e.Checked:
            path, line = place
            return e.Checked(path=path, line=line, subject=subject, passed=passed, expected=expected, happened=happened)

        if item and not self._was_reached(item):
            judged.checks.append(checked(False, "this to be reached", "the session never got here"))
            return
        evidence = self._evidence(item)
        for key, part in _parts(expect):
            for passed, expected, happened in judge(part, evidence):
                if why := self._why_unknown(key, part, item, evidence, passed):
                    judged.unknown.append(checked(False, expected, f"not known, since {why}"))
                else:
                    judged.checks.append(checked(passed, expected, happened))

    def _was_reached(self, item: Step | Call) -> bool:
        if isinstance(item, Call):
            return item.place.path in self._call_ids
        return any(one.step.place == item.place for one in self._progress.steps)

    def _evidence(self, item: Step | Call | None) -> Evidence:
        entries, call_id, agent_id = self._trace.entries, None, None
        if isinstance(item, Call):
            call_id = self._call_ids[item.place.path]
            entries = [entry for entry in entries if entry.call_id == call_id]
        elif item:
            entries = _during(item, entries)
        if item and entries:
            agent_id = entries[0].agent_id
        return Evidence(entries, self._hooks, self._files_after(item), call_id, agent_id, self._trace.workspace)

    def _files_after(self, item: Step | Call | None) -> dict[str, str | None]:
        """When the next step of its conversation began. The whole session's are read after SessionEnd."""
        if item is None:
            return self._progress.files()
        has_begun = False
        for one in (one for one in self._progress.steps if one.step.place.path):
            if has_begun and not one.step.place.path.startswith(f"{item.place.path}."):
                return one.files_before
            has_begun |= item.place in [one.step.place, *(call.place for call in one.step.tools)]
        return self._progress.files_on_leaving

    def _why_unknown(
        self, key: str, part: Expectation, item: Step | Call | None, evidence: Evidence, passed: bool
    ) -> str | None:
        if key == "files":
            batches = (one.step.tools for one in self._progress.steps)
            is_followed = any(call.place == item.place for batch in batches for call in batch[:-1]) if item else False
            return "later calls of its batch may have changed the file" if is_followed else None
        if key in _NEVER_KNOWN:
            return _NEVER_KNOWN[key]
        if not self._trace.record or not evidence.entries or (isinstance(item, Call) and not evidence.call):
            return "Claude Code's transcript does not have this part of the session"
        if key in ("fired", "not_fired", "failed"):
            named = [self._hooks[hook] for name in getattr(part, key) for hook in evidence.named(name)]
            if item and self._ran_for_only_some(item.place.path, {hook.text for hook in named}):
                return "this call overlapped others, and Claude Code does not log which a run was for"
            is_logged = bool(self._runs) and all(hook.type == "command" for hook in named)
            was_seen = passed != (key == "not_fired")
            return None if is_logged or was_seen else "Claude Code does not log every run of this hook"
        if key == "within" and not (
            bool(self._runs) and all(run.is_timed for one in evidence.events for run in one.runs)
        ):
            return "Claude Code does not log the time of every hook here"
        if key == "outcome" and part.by and self._leaves_open_who(part.by, evidence):
            holds_but_for_that = all(held for held, _, _ in judge(replace(part, by=None), evidence))
            return "Claude Code's record does not say who decided" if holds_but_for_that else None
        return None

    def _ran_for_only_some(self, path: str, commands: set[str]) -> bool:
        own = (run for run in self._runs if run.command in commands and path in run.calls)
        times = Counter((run.event, run.command, len(run.calls)) for run in own)
        return any(count < calls for (_, _, calls), count in times.items())

    def _leaves_open_who(self, by: str, evidence: Evidence) -> bool:
        if evidence.call:
            last = evidence.call.chain[-1]
            if (last.by, last.verdict) == ("mode", "allow"):  # the record has the same words for many rules
                return by in ("rule", "mode")
            return last.by == "unknown" or (last.by == "hook" and not (last.hook and self._hooks[last.hook].text))
        return any(event.decided_by and not self._hooks[event.decided_by].text for event in evidence.events)


def _parts(expectation: Expectation) -> Iterator[tuple[str, Expectation]]:
    """Each thing that it expects, alone, with its key. `by` goes with `outcome`."""
    if expectation.outcome or expectation.by:
        yield "outcome", Expectation(outcome=expectation.outcome, by=expectation.by)
    for key in expectation.as_data(without=("outcome", "by")):
        value = getattr(expectation, key)
        for one in ([text] for text in value) if isinstance(value, list) else [value]:
            yield key, replace(Expectation(), **{key: one})


def _during(step: Step, entries: list[e.Entry]) -> list[e.Entry]:
    """A step lasts until the next one of its conversation begins. A reply also ends with its turn."""
    starts = (
        index for index, one in enumerate(entries) if isinstance(one, e.StepBegan) and one.path == step.place.path
    )
    if (start := next(starts, None)) is None:
        return []

    def ends_it(entry: e.Entry) -> bool:
        if isinstance(entry, e.Fired):
            return entry.event == "SessionEnd" and step.user is None and not step.restart
        if isinstance(entry, e.Prompt | e.AgentEnded):
            return step.is_reply and entry.agent_id == entries[start].agent_id
        return isinstance(entry, e.StepBegan) and bool(entry.path) and entry.agent_id == entries[start].agent_id

    return [entries[start], *takewhile(lambda entry: not ends_it(entry), entries[start + 1 :])]
