"""Why an expectation failed: what each hook and rule did in the part of the session that it is about."""

from collections import defaultdict
from collections.abc import Iterator

from msgspec import Struct

from simulator.common.wording import listing, one_line
from simulator.trace.entries import CallBegan, CallEnded, Checked, Entry, Fired, NotReached, StepBegan
from simulator.trace.hooks import Hook, HookRun
from simulator.trace.trace import Trace

MAX_REASONS = 8


class Failure(Struct, frozen=True):
    checks: tuple[Checked, ...]  # that failed at one place in the scenario
    reasons: tuple[str, ...]
    at: str  # the path of the step or call to look at; empty for the whole session


def failures_in(trace: Trace) -> list[Failure]:
    entries, hooks = trace.entries, trace.hooks()
    began: dict[str, int] = {"": 0}
    failed: dict[str, list[tuple[int, Checked]]] = defaultdict(list)
    for index, entry in enumerate(entries):
        if isinstance(entry, StepBegan | CallBegan) and entry.path:
            began[entry.path] = index
        elif isinstance(entry, Checked) and not (entry.passed or entry.implied):
            failed[entry.path].append((index, entry))
    failures = []
    for path, found in failed.items():
        end, check = found[0]
        if path in began:
            part = (entry for entry in entries[began[path] : end] if check.call_id in (None, entry.call_id))
            at, reasons = path, [reason for entry in part for reason in _reasons(entry, hooks, check)]
        else:
            at, reasons = _cut_short(entries, path)
        failures.append(Failure(tuple(check for _, check in found), tuple(dict.fromkeys(reasons))[:MAX_REASONS], at))
    return failures + [Failure((check,), (), check.path) for check in trace.failures() if check.implied]


def _reasons(entry: Entry, hooks: dict[str, Hook], check: Checked) -> Iterator[str]:
    if isinstance(entry, Fired):
        yield from (f"{entry.title}: {said}" for said in _doings(entry, hooks))
    elif isinstance(entry, CallEnded) and not entry.ran and entry.call_id != check.call_id:
        yield f"{entry.tool} did not run: {entry.summary}"


def _doings(event: Fired, hooks: dict[str, Hook]) -> Iterator[str]:
    """The hooks that did nothing share one line."""
    silent = [run for run in event.runs if not (run.failure or run.effects or run.status == "background")]
    yield from (f"{hooks[run.hook].name} {_conduct(run)}" for run in event.runs if run not in silent)
    idle = [f"{listing(hooks[run.hook].name for run in silent)} ran, and said nothing"] if silent else []
    unmatched = [skip for skip in event.skipped if skip.reason == "matcher"]
    if len(unmatched) > 1:
        named = (f"{hooks[skip.hook].name} ({hooks[skip.hook].matcher})" for skip in unmatched)
        idle.append(f"the matchers of {listing(named)} do not fit")
    others = [skip for skip in event.skipped if skip not in unmatched or len(unmatched) == 1]
    yield from (f"{hooks[skip.hook].name} did not run: {skip.why}" for skip in others)
    if idle:
        yield "; ".join(idle)
    if event.event == "PreToolUse" and not (event.runs or event.skipped):
        yield "no hook is configured"


def _conduct(run: HookRun) -> str:
    if run.failure:
        said = f". It said: {one_line(run.stderr, 200)}" if run.stderr.strip() else ""
        return f"failed: {run.failure}{said}"
    if run.status == "background":
        return "went to the background, where it decides nothing"
    effects = [f"{effect.field} was {effect.fate}. {effect.why}" for effect in run.effects]
    return f"ran: {'; '.join(effects)}"


def _cut_short(entries: list[Entry], path: str) -> tuple[str, list[str]]:
    """The last step that was played before this one was given up, and what ended things there."""
    at, launcher = "", None
    reasons: list[str] = []
    for entry in entries:
        if isinstance(entry, NotReached) and f"{path}.".startswith(f"{entry.path}."):
            break
        if isinstance(entry, StepBegan):
            at, reasons = entry.path, []
        elif isinstance(entry, CallBegan) and path.startswith(f"{entry.path}."):
            launcher = entry.call_id  # of the subagent whose step this is
        elif isinstance(entry, CallEnded) and not entry.ran:
            reasons.append(f"Before it, {entry.tool} did not run: {entry.summary}")
            if entry.call_id == launcher:
                break
        elif isinstance(entry, Fired) and (entry.halted or (entry.decision == "block" and not entry.call_id)):
            reasons.append(f"Before it, on {entry.title}: {entry.summary}")
    return at, reasons or [
        "No turn was under way. A reply needs a `user` step before it, or a Stop hook that blocks",
        "A `claude` step with no calls ends the turn. Its `tools` go in the same step, with no '- ' of their own",
    ]
