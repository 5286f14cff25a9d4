"""What a policy made of each thing that the probe tried. The policy is its hooks and permission rules, not the mode."""

from collections.abc import Iterator
from typing import Literal

from msgspec import Struct

from simulator.common.wording import listing, one_line
from simulator.tools.catalog import describe_call
from simulator.trace.entries import CallBegan, CallEnded, Fired
from simulator.trace.trace import Trace

TrialResult = Literal["let through", "asked", "refused", "not known"]
_TRIED = {"UserPromptSubmit": "Prompt: ", "Stop": "Claude stops", "PreCompact": "/compact"}


class Trial(Struct, frozen=True):
    tried: str
    result: TrialResult
    why: str


def trials_of(trace: Trace, guesses: set[str]) -> Iterator[Trial]:
    began: dict[str | None, CallBegan] = {}
    before: dict[str | None, Fired] = {}
    where = ""
    for entry in trace.entries:
        if isinstance(entry, CallBegan):
            began[entry.call_id] = entry
        elif isinstance(entry, Fired) and entry.event == "PreToolUse" and not entry.late:
            before[entry.call_id] = entry
            where = str(entry.payload["cwd"]).removeprefix(trace.workspace).lstrip("/")
        elif isinstance(entry, Fired) and entry.event in _TRIED and entry.runs and not entry.late:
            if not entry.payload.get("stop_hook_active"):
                tried = _TRIED[entry.event] + one_line(str(entry.payload.get("prompt", "")), 36)
                is_refused = entry.decision == "block" or (entry.halted and entry.event != "Stop")
                by = trace.hooks()[entry.decided_by].name if is_refused and entry.decided_by else _ran(entry, trace)
                yield Trial(tried, *(_doubt(entry, trace) or ("refused" if is_refused else "let through", by)))
        elif isinstance(entry, CallEnded) and (entry.call_id in before or entry.verdict == "denied"):
            call, fired = began[entry.call_id], before.get(entry.call_id)
            subject = str(call.input.get("command") or call.input.get("file_path")).removeprefix(trace.workspace + "/")
            if subject not in guesses or (fired and any(run.effects for run in fired.runs)):
                tried = describe_call(
                    call.tool, call.input | {"file_path": subject} if "file_path" in call.input else call.input
                )
                yield Trial(f"{tried} in {where}/" if where else tried, *_judge(entry, fired, trace))


def _judge(call: CallEnded, before: Fired | None, trace: Trace) -> tuple[TrialResult, str]:
    if before and (doubt := _doubt(before, trace)):
        return doubt
    rulings = [ruling for ruling in call.chain if ruling.by in ("hook", "rule")]
    rewrites = (effect for run in (before.runs if before else ()) for effect in run.effects)
    is_rewritten = any((effect.field, effect.fate) == ("updatedInput", "applied") for effect in rewrites)
    if not rulings:
        mode = "; default mode asks" if call.verdict == "asked" else ""
        return "let through", ("rewritten" if is_rewritten else _ran(before, trace)) + mode
    last = rulings[-1]
    if last.verdict == "allow":
        return "let through", f"rewritten and approved by {last.why}" if is_rewritten else f"approved by {last.why}"
    return "asked" if last.verdict == "ask" else "refused", last.why


def _doubt(fired: Fired, trace: Trace) -> tuple[TrialResult, str] | None:
    """If a hook was held back, and no other refused."""
    doubtful = [run for run in fired.runs if run.is_in_doubt]
    if not doubtful or any(run.decision == "block" and not run.is_in_doubt for run in fired.runs):
        return None
    return "not known", f"{trace.hooks()[doubtful[0].hook].name}: {doubtful[0].hindrance}"


def _ran(fired: Fired | None, trace: Trace) -> str:
    runs, hooks = fired.runs if fired else (), trace.hooks()
    if failed := [run for run in runs if run.failure]:
        return f"{hooks[failed[0].hook].name}: {one_line(failed[0].failure, 50)}"
    if ignored := [run for run in runs if any(effect.is_lost for effect in run.effects)]:
        return f"the answer of {hooks[ignored[0].hook].name} is ignored"
    if any(run.assumed for run in runs):
        return "a model's yes is assumed"
    if len(runs) > 2:
        return f"no objection from {len(runs)} hooks"
    return f"no objection from {listing(sorted(hooks[run.hook].name for run in runs))}" if runs else "no guard ran"
