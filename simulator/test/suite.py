"""Plays many scenarios at once, each in a clean workspace."""

import asyncio
import time
from collections import defaultdict
from collections.abc import Callable, Sequence
from contextlib import ExitStack
from pathlib import Path

from msgspec import Struct
from msgspec.structs import replace

from simulator.common.errors import InputError
from simulator.scenario.scenario import Scenario
from simulator.session.fixture import project_of
from simulator.session.options import Options
from simulator.session.player import open_workspace, play
from simulator.trace.entries import Checked
from simulator.trace.trace import Trace
from simulator.workspace.workspace import Workspace


class Case(Struct, frozen=True):
    file: Path
    label: str  # what names it on the command line
    options: Options
    scenario: Scenario | InputError  # or why the file is not one


class CaseResult(Struct, frozen=True):
    case: Case
    trace: Trace | None = None
    error: InputError | None = None  # why there is no trace
    seconds: float = 0

    @property
    def checks(self) -> list[Checked]:
        return self.trace.of(Checked) if self.trace else []

    @property
    def expectations(self) -> list[Checked]:
        """The checks that the scenario has written out."""
        return [check for check in self.checks if not check.implied]

    @property
    def passed(self) -> bool:
        return self.trace is not None and not self.trace.failures()


class Workspaces(ExitStack):
    """Those that are free are reset and used again, which costs far less than a new copy. Leaving it removes all."""

    def __init__(self) -> None:
        super().__init__()
        self._free: dict[tuple[Path | None, bool], list[Workspace]] = defaultdict(list)

    async def play(self, scenario: Scenario, options: Options) -> Trace:
        free = self._free[project_of(scenario, options), scenario.is_standalone]
        # In a thread, or the copy would count against the time of other scenarios' hooks.
        preparing = asyncio.ensure_future(
            asyncio.to_thread(self._clean, free.pop() if free else None, scenario, options)
        )
        try:
            workspace = await asyncio.shield(preparing)
        except asyncio.CancelledError:
            await asyncio.gather(preparing, return_exceptions=True)  # a half-made copy could not be removed
            raise
        try:
            return await play(scenario, options, workspace)
        finally:
            if not options.keep:
                free.append(workspace)

    def _clean(self, used: Workspace | None, scenario: Scenario, options: Options) -> Workspace:
        if used is None:
            return self.enter_context(open_workspace(scenario, options))
        used.reset()
        return used


async def run_suite(
    cases: Sequence[Case], workspaces: Workspaces, jobs: int, finished: Callable[[CaseResult], None]
) -> list[CaseResult]:
    """The results are in the order of the cases; `finished` hears of each as it comes."""
    slots = asyncio.Semaphore(jobs)

    async def run(case: Case) -> CaseResult:
        async with slots:
            result = await _run_case(case, workspaces)
        finished(result)
        return result

    tasks = [asyncio.ensure_future(run(case)) for case in cases]
    try:
        return [await task for task in tasks]
    finally:
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)


async def _run_case(case: Case, workspaces: Workspaces) -> CaseResult:
    if isinstance(case.scenario, InputError):
        return CaseResult(case, error=case.scenario)
    start = time.monotonic()
    try:
        trace = await workspaces.play(case.scenario, replace(case.options, is_test=True))
    except InputError as error:
        return CaseResult(case, error=error, seconds=time.monotonic() - start)
    return CaseResult(case, trace, seconds=time.monotonic() - start)
