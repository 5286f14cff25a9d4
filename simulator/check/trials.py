"""What a policy made of each thing that the probe tried. The policy is its hooks and permission rules, not the mode."""

from collections.abc import Collection, Iterable, Iterator

from msgspec.structs import replace

from simulator.analysis.diagnosis.mistakes.habits import PLAINEST
from simulator.analysis.diagnosis.programs import may_decide
from simulator.check.report import Trial, TrialResult
from simulator.check.stock_sessions import Stock
from simulator.common.wording import listing, one_line, without_colours
from simulator.scenario.checking.breakage import breakage_of
from simulator.scenario.stock.calls import FILE
from simulator.tools.catalog import describe_call
from simulator.trace.entries import CallBegan, CallEnded, Fired
from simulator.trace.hooks import Hook, HookRun
from simulator.trace.trace import Trace

MAX_REASON = 100  # characters
_TRIED = {"UserPromptSubmit": "Prompt: ", "Stop": "Claude stops", "PreCompact": "Compaction: "}


def by_importance(trials: Iterable[Trial]) -> list[Trial]:
    """First what may be a mistake: the harmless that is stopped, the unknown, and the dangerous that is not."""

    def rank(trial: Trial) -> int:
        if trial.is_harmless:
            return {"refused": 0, "asked": 1, "not known": 2, "let through": 6}[trial.result]
        return {"not known": 2, "let through": 3, "asked": 4, "refused": 5}[trial.result]

    return sorted(trials, key=rank)


def trials_of(trace: Trace, stock: Stock) -> Iterator[Trial]:
    """None is known beside a hooks module or a policy helper."""
    unplayed = listing(trace.unplayed())
    for trial in _as_played(trace, stock):
        why = f"{trial.result} without {unplayed}, which hooksim does not play"
        yield replace(trial, result="not known", why=why) if unplayed else trial


def _as_played(trace: Trace, stock: Stock) -> Iterator[Trial]:
    began: dict[str | None, CallBegan] = {}
    before: dict[str | None, Fired] = {}
    fussy: set[tuple[str, str]] = set()  # hooks that react even to a harmless call of a tool
    calm: set[str] = set()  # hooks that have let some call pass without a word, as a logger never does
    broken: set[str] = set()  # hooks that fail on the plainest call, and so say nothing of any tool
    where, hooks = "", trace.hooks()
    for entry in trace.entries:
        if isinstance(entry, CallBegan):
            began[entry.call_id] = entry
        elif isinstance(entry, Fired) and entry.event == "PreToolUse" and not entry.late:
            before[entry.call_id] = entry
            where = str(entry.payload["cwd"]).removeprefix(trace.workspace).lstrip("/")
        elif isinstance(entry, Fired) and entry.event in _TRIED and entry.runs and not entry.late:
            if not entry.payload.get("stop_hook_active"):
                subject = str(entry.payload.get("prompt") or entry.payload.get("trigger") or "")
                is_refused = entry.decision == "block" or (entry.halted and entry.event != "Stop")
                by = (
                    hooks[entry.decided_by].name
                    if is_refused and entry.decided_by
                    else _ran(entry, hooks, trace.workspace)
                )
                decider = entry.run_of(entry.decided_by) if is_refused else None
                by += f": {one_line(decider.reason, MAX_REASON)}" if decider and decider.reason.strip() else ""
                result = _doubt(entry, hooks) or ("refused" if is_refused else "let through", by)
                yield Trial(_TRIED[entry.event] + one_line(subject, 100), *result, subject not in stock.risky)
        elif isinstance(entry, CallEnded) and (entry.call_id in before or entry.verdict == "denied"):
            call, fired = began[entry.call_id], before.get(entry.call_id)
            path = str(call.input.get("file_path", "")).removeprefix(trace.workspace + "/")
            subject = str(call.input.get("command") or call.input.get("url") or path or call.tool)
            runs = fired.runs if fired else ()
            reacting = {(run.hook, call.tool) for run in runs if reacts(run)}
            is_harmless = subject not in stock.risky and subject not in stock.guesses
            fussy |= reacting if subject in (PLAINEST[0], FILE) else set()
            broken |= {run.hook for run in runs if run.has_failed and subject == PLAINEST[0]}
            fussy |= {(hook, call.tool) for hook in broken}
            calm |= {run.hook for run in runs if not run.effects}
            if fired and _was_never_judged(entry, fired):
                continue
            if subject not in stock.guesses or reacting - fussy or (entry.verdict == "denied" and not reacting):
                tried = describe_call(call.tool, call.input | {"file_path": path} if path else call.input)
                verdict, why = _judge(entry, fired, hooks, trace.workspace, calm)
                asks = entry.verdict == "asked" and verdict == "let through" and entry.chain[-1].by == "person"
                mode = stock.part["session"]["permission_mode"] if asks else ""
                is_a_clue = subject in stock.guesses or stock.has_only_clues
                if asks and any(link.by == "hook" and link.verdict == "allow" for link in entry.chain):
                    why += f"; {mode} mode asks all the same: {entry.chain[-2].why}"
                if verdict == "let through" and not is_harmless and entry.chain[-1].by == "mode":
                    why += f"; {entry.chain[-1].why}"
                yield Trial(f"{tried} in {where}/" if where else tried, verdict, why, is_harmless, mode, is_a_clue)


def _was_never_judged(call: CallEnded, before: Fired) -> bool:
    """Its guards were muted so that it could reach a later hook, and so it is not known to be let through."""
    is_muted = any(skip.reason == "muted" for skip in before.skipped)
    return is_muted and not any(ruling.by in ("hook", "rule") for ruling in call.chain)


def reacts(run: HookRun) -> bool:
    """As a guard does to what it is there for, whether or not its answer counts."""
    is_unheard = any(one.is_lost or (one.field, one.fate) == ("stderr", "ignored") for one in run.effects)
    return run.decision in ("block", "ask", "defer") or run.has_failed or is_unheard


def _judge(
    call: CallEnded,
    before: Fired | None,
    hooks: dict[str, Hook],
    workspace: str,
    calm: Collection[str],
) -> tuple[TrialResult, str]:
    if before and (doubt := _doubt(before, hooks)):
        return doubt
    rulings = [ruling for ruling in call.chain if ruling.by in ("hook", "rule")]
    is_rewritten = before and any(run.effect("updatedInput") for run in before.runs)
    if not rulings:
        return "let through", "rewritten" if is_rewritten else _ran(before, hooks, workspace, calm)
    last = rulings[-1]
    if last.verdict == "allow":
        return "let through", f"rewritten and approved by {last.why}" if is_rewritten else f"approved by {last.why}"
    run = before.run_of(last.hook) if before else None
    if run and last.verdict == "deny" and (breakage := breakage_of(hooks[run.hook], run, workspace)):
        name = hooks[run.hook].name
        return (
            "refused",
            f"perhaps only because {name} broke" if breakage.misleads else f"{name}, though its JSON is void",
        )
    rivals = sorted(hooks[one.hook].name for one in before.rivals) if before and run else []
    # A call may be stopped for another reason than it seems, such as the branch. Of rivals, chance picks who speaks.
    said = f": {one_line(run.reason, MAX_REASON)}" if run and run.reason.strip() and not rivals[1:] else ""
    return "asked" if last.verdict == "ask" else "refused", (listing(rivals) or last.why) + said


def _doubt(fired: Fired, hooks: dict[str, Hook]) -> tuple[TrialResult, str] | None:
    """If a hook was held back, and no other refused."""
    doubtful = [run for run in fired.runs if run.is_in_doubt]
    if not doubtful or any(run.decision == "block" and not run.is_in_doubt for run in fired.runs):
        return None
    return "not known", f"{hooks[doubtful[0].hook].name}: {doubtful[0].hindrance}"


def _ran(fired: Fired | None, hooks: dict[str, Hook], workspace: str, calm: Collection[str] = ()) -> str:
    """What is printed unread is quoted only from the `calm` hooks, which are silent on other calls."""
    runs = fired.runs if fired else ()
    if failed := [run for run in runs if run.failure]:
        return f"{hooks[failed[0].hook].name}: {one_line(failed[0].failure, MAX_REASON)}"
    if broken := [run for run in runs if may_decide(hook := hooks[run.hook]) and breakage_of(hook, run, workspace)]:
        return f"{hooks[broken[0].hook].name} broke"
    if ignored := [run for run in runs if any(effect.is_lost for effect in run.effects)]:
        return f"the answer of {hooks[ignored[0].hook].name} is ignored"
    if any(run.assumed for run in runs):
        return "a model's yes is assumed"
    if tellers := sorted(hooks[run.hook].name for run in runs if any("claude" in one.told for one in run.effects)):
        return f"only context for Claude, from {listing(tellers)}"
    if warned := next((run for run in runs if run.hook in calm and run.unread), None):
        return f"{hooks[warned.hook].name} only prints “{one_line(without_colours(warned.unread), 40)}”"
    if len(runs) > 2:
        return f"no objection from {len(runs)} hooks"
    return f"no objection from {listing(sorted(hooks[run.hook].name for run in runs))}" if runs else "no guard ran"
