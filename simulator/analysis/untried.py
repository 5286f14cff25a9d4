"""What a run that ends well says nothing about: the part of a hook that needs a program which this machine lacks."""

import os
import re
import shutil
from collections.abc import Container, Iterable
from functools import partial
from pathlib import Path

from simulator.analysis.diagnosis.evidence import name_of
from simulator.analysis.diagnosis.programs import missing_programs, packaged_programs_of
from simulator.common.wording import listing
from simulator.configuration.code import code_of
from simulator.configuration.helpers import with_helpers
from simulator.scenario.checking.breakage import broken_runs
from simulator.trace.entries import Fired
from simulator.trace.hooks import Hook
from simulator.trace.trace import Trace


def programs_done_without(traces: Iterable[Trace]) -> dict[tuple[str, str], list[str]]:
    """By the file and id of each hook that ran. One that tests for a program, or hides its errors, still ends well."""
    missing: dict[tuple[str, str], list[str]] = {}
    for trace in traces:
        hooks, root = trace.hooks(), Path(trace.workspace)
        for run in (run for event in trace.of(Fired) for run in event.runs):
            hook = hooks[run.hook]
            key = hook.location.file, hook.id
            if run.launch and key not in missing:
                is_on_path = partial(shutil.which, path=run.launch.env.get("PATH", os.environ.get("PATH")))
                whole = with_helpers(hook, root)
                missing[key] = [
                    name for name in missing_programs(whole, root, is_on_path) if not _is_a_spare(name, whole)
                ]
    return missing


def _is_a_spare(program: str, hook: Hook) -> bool:
    """It is looked for only where another is missing, and then that one is named."""
    looks_for = r"(command -v|which|type|hash) "
    return code_of(hook).has(rf"\bif {looks_for}(?s:(?!\bfi\b).){{0,2000}}\belif {looks_for}{re.escape(program)}\b")


def remarks_on_programs(trace: Trace, among: Container[str] | None = None) -> list[str]:
    """For the hooks that neither broke nor gave an answer. `among` has the ids of those that matter."""
    if trace.record or not os.path.isdir(trace.workspace):  # a program may have been in the workspace
        return []
    hooks, missing = trace.hooks(), programs_done_without([trace])
    broken = {run.hook.id for run in broken_runs(trace.entries, hooks, trace.workspace)}
    runs = (run for event in trace.of(Fired) for run in event.runs)
    accounted_for = broken | {run.hook for run in runs if any(one.fate == "applied" for one in run.effects)}
    remarks = (
        f"{name_of(hooks[id])} seems to use {listing(names)}, which this machine lacks. "
        f"Any part of it that needs that went untried.{_on_packages(hooks[id], names, trace)}"
        for (_, id), names in missing.items()
        if names and id not in accounted_for and (among is None or id in among)
    )
    return list(dict.fromkeys(remarks))


def _on_packages(hook: Hook, missing: list[str], trace: Trace) -> str:
    is_fetched = code_of(hook).has(r"\b(npx|bunx|uvx)\b") and not set(packaged_programs_of(hook)).isdisjoint(missing)
    is_offline = trace.containment.level in ("contained", "isolated")
    return " Hooks cannot download a package here, so install it first." if is_fetched and is_offline else ""
