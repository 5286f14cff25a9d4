"""Fills in the fields that a trace of 0.1.0 or 0.2.0 lacks. Only this module knows how those worded things."""

import re
from contextlib import suppress

from msgspec.structs import replace

from simulator.common import javascript
from simulator.trace.entries import Configured, Context, Entry, Fired, HookWords, WordsKind
from simulator.trace.hooks import Effect, FailureCause, Hook, HookRun, Problem
from simulator.trace.trace import Trace

_CAUSES: dict[FailureCause, str] = {
    "exit code": r"exit -?\d+$",
    "signal": "it died",
    "bad output": "its (JSON|stdout|output)",
    "cut short": "it (timed out|was cancelled)",
    "contained": "the request was not sent, because --isolate",
    "too early": "MCP servers are not connected yet",
    "handler": ".",
}
_WORDS: dict[WordsKind, str] = {
    "success": "success",
    "additional context": "additional context",
    "blocking error": "blocking error from command",
    "stopped continuation": "stopped continuation",
}


def upgrade(trace: Trace) -> None:
    if trace.hooksim in ("0.1.0", "0.2.0"):
        trace.entries = [_entry(entry) for entry in trace.entries]


def _entry(entry: Entry) -> Entry:
    if isinstance(entry, Fired) and entry.runs:
        return replace(entry, runs=tuple(map(_run, entry.runs)))
    if isinstance(entry, Configured):
        return replace(entry, problems=tuple(_problem(problem, entry) for problem in entry.problems))
    if isinstance(entry, Context) and entry.form == "reminder":
        for kind, heading in _WORDS.items():
            if found := re.match(rf"(\S+) hook {heading}: ", entry.text):
                return replace(entry, words=HookWords(found[1], kind, entry.text[found.end() :]))
    return entry


def _run(run: HookRun) -> HookRun:
    if run.failure:
        run = replace(run, cause=next((cause for cause, said in _CAUSES.items() if re.match(said, run.failure)), None))
    if (text := javascript.trim(run.stdout)).startswith("{"):
        with suppress(ValueError):
            run = replace(run, output=javascript.parse(text))
    return replace(run, effects=tuple(_effect(effect, run) for effect in run.effects))


def _effect(effect: Effect, run: HookRun) -> Effect:
    """Only the start of a value was kept, so the rest is taken from what the hook printed."""
    printed = run.output | run.specific | {"stdout": run.stdout, "JSON": run.stdout, "stderr": run.stderr}
    printed[f"exit {run.exit_code}"] = run.stderr
    is_refused = effect.field == "terminalSequence" and effect.why.startswith("Refused")
    return replace(effect, whole=printed.get(effect.field, effect.value), refused=is_refused)


def _problem(problem: Problem, loaded: Configured) -> Problem:
    lost = tuple(hook.id for hook in loaded.hooks if _is_lost_to(hook, problem, loaded))
    if problem.name == "invalid-hook" and '"hooks": [{' in problem.fix:
        return replace(problem, hooks=lost, lacks="group" if problem.fix.startswith("{") else "list of groups")
    return replace(problem, hooks=lost)


def _is_lost_to(hook: Hook, problem: Problem, loaded: Configured) -> bool:
    if not (hook.off and hook.location.file == problem.location.file):
        return False
    if hook.off.why != problem.cause:
        return hook.off.why.endswith(f"line {problem.location.line}: {problem.cause}")
    alike = (
        each for each in loaded.problems if (each.cause, each.location.file) == (problem.cause, hook.location.file)
    )
    return problem is min(alike, key=lambda each: abs(each.location.line - hook.location.line))
