"""The one place that decides whether a hook's run worked, and which faults of the configuration cost something.

Tests, the `failed` and `dropped` expectations and coverage all ask here.
"""

import re
from collections.abc import Iterable, Iterator

from msgspec import Struct

from simulator.common.wording import one_line
from simulator.configuration.code import code_of
from simulator.trace.entries import Configured, Entry, Fired
from simulator.trace.hooks import CAVEATS, Hook, HookRun, Problem

_RUNS_A_PACKAGE = r"\b(?:npx|bunx|uvx)(?: +-\S+)* +([\w@][\w@/.-]*)"


class Breakage(Struct, frozen=True):
    why: str  # it follows "on EVENT, "
    misleads: bool = False  # the outcome looks like the hook's verdict, so no expectation may rest on it


class BrokenRun(Struct, frozen=True):
    event: Fired
    hook: Hook
    breakage: Breakage


def breakage_of(hook: Hook, run: HookRun, workspace: str) -> Breakage | None:
    """None if the run worked, or if its end was not seen."""
    if run.lacks_a_download:
        named = set(re.findall(_RUNS_A_PACKAGE, code_of(hook).text))
        return Breakage(f"{named.pop()} is not installed, and {run.hindrance}" if len(named) == 1 else run.hindrance)
    if not has_ended(run):
        return None
    if run.status == "not started":
        return Breakage(f"it could not start: {run.failure}")
    refused = run.decision == "block"
    if run.status != "timed out" and (run.stdout or run.stderr or run.exit_code):
        from simulator.scenario.checking.accidents import accident_in  # a quiet run does without its patterns

        if accident := accident_in(hook, run, workspace):
            effect = ". The hook then refused, perhaps only for that reason" if refused else ""
            crashed = "it crashed" if run.exit_code else "a command in it failed"
            what = "it lacks a program" if accident.kind == "no program" else crashed
            return Breakage(f"{what}: {accident.said}{effect}", misleads=refused)
    if run.status == "timed out":
        return Breakage(run.failure, misleads=refused)
    if run.failure:
        words = run.stderr.strip() or (run.last_words if run.cause == "exit code" else "")
        said = f". It said: {one_line(words, 200)}" if words else ""
        is_meant = run.cause == "bad output" and run.exit_code == 2  # that refuses, whatever is printed beside it
        return Breakage(f"it failed: {run.failure}{said}", misleads=refused and not is_meant)
    return None


def has_ended(run: HookRun) -> bool:
    """A background hook has a second run when it ends.

    One that is cancelled, stopped by containment or answered by an assumption has neither worked nor failed.
    """
    is_unknown = run.cause == "contained" or (run.assumed and run.is_in_doubt)
    return run.status not in ("background", "cancelled") and not is_unknown


def broken_runs(entries: Iterable[Entry], hooks: dict[str, Hook], workspace: str) -> Iterator[BrokenRun]:
    for event in (entry for entry in entries if isinstance(entry, Fired)):
        for run in event.runs:
            if breakage := breakage_of(hooks[run.hook], run, workspace):
                yield BrokenRun(event, hooks[run.hook], breakage)
        for skip in event.skipped:
            if skip.reason == "unsupported":
                yield BrokenRun(event, hooks[skip.hook], Breakage(f"it could not start: {skip.why}"))


def losses(configured: Configured) -> list[Problem]:
    """Facts of one machine or launch are left out, such as a plugin that is not installed: no file is at fault."""
    return [problem for problem in configured.problems if problem.name not in ("not-loaded", *CAVEATS)]
