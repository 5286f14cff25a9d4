"""hooksim compare --sessions"""

import argparse
import asyncio
import os
import sys
from collections.abc import Awaitable, Callable
from contextlib import ExitStack
from pathlib import Path

from msgspec.structs import replace

from screens import collector
from screens.cli.arguments import options_from
from screens.cli.progress import progress_bar
from screens.cli.running import run_to_end, workspace_for
from simulator.common.errors import InputError
from simulator.compare.backtest import Backtest
from simulator.compare.sources import NO_POLICY, open_source
from simulator.compare.swap import play_both
from simulator.compare.then_and_now import record_for
from simulator.configuration.configuration import load_configuration
from simulator.scenario.scenario import Scenario
from simulator.scenario.steps import Step
from simulator.session.inspection import places_of
from simulator.session.player import play
from simulator.sessions.importing import import_transcript
from simulator.sessions.lines import ReadProgress
from simulator.sessions.recent import about_session, transcripts_of
from simulator.sessions.survey import start_of, transcripts_at
from simulator.trace.trace import Trace
from simulator.workspace.workspace import Workspace

JOBS = min(os.cpu_count() or 1, 4)  # more would slow the hooks whose time it measures
BothSides = Callable[[Path, Workspace], Awaitable[tuple[Trace, Trace]]]


def run_backtest(args: argparse.Namespace) -> int:
    if args.audit:
        raise InputError("--audit tries calls of its own, so it does not go with real sessions")
    if args.app:
        raise InputError("--app shows one session: open it with `hooksim SESSION`, and press y")
    collector.collect_seldom()
    options = options_from(args)
    today = load_configuration(places_of(options))
    options = replace(options, project=today.places.project)
    files = _transcripts(args, today.places.project)
    source = None if args.against in (None, NO_POLICY) else open_source(args.against, today.places.project)

    async def both_sides(file: Path, workspace: Workspace) -> tuple[Trace, Trace]:
        # In a thread, or the reading would count against the time of other sessions' hooks.
        imported = await asyncio.to_thread(import_transcript, file, mask=False)
        workspace.reset()
        if args.against is None:
            record = await asyncio.to_thread(record_for, imported, file, today)
            return record, await play(imported.scenario, options, workspace)
        before, after, _ = await play_both(imported.scenario, options, workspace, source, args.policy)
        return before, after

    with ExitStack() as stack:
        blank = Scenario(steps=[Step(user="Go on")])
        workspaces = [stack.enter_context(workspace_for(blank, options)) for _ in files[:JOBS]]
        progress = stack.enter_context(progress_bar("Replaying sessions"))
        backtest = run_to_end(_replay(files, workspaces, both_sides, progress, args.mask))
    if not backtest.sessions:
        raise InputError(f"no session could be replayed: {backtest.problems[0]}")
    before = "on record" if args.against is None else "no policy" if args.against == NO_POLICY else args.against
    if args.format == "markdown":
        from screens.exports.backtest import backtest_as_markdown

        sys.stdout.write(backtest_as_markdown(backtest, before))
    else:
        from screens.reports.backtest import print_backtest

        print_backtest(backtest, before)
    is_in_doubt = backtest.problems or backtest.held_back or backtest.has_unplayed
    return int(args.exit_code and bool(backtest.changes or is_in_doubt))


def _transcripts(args: argparse.Namespace, project: Path) -> list[Path]:
    """The largest first, so that none is left to run alone at the end."""
    paths, period = list(map(Path, args.scenarios)), args.sessions or "all"
    if os.path.exists(period):
        paths, period = [Path(period), *paths], "all"
    since = start_of(period)
    dated = transcripts_at(paths) if paths else transcripts_of(project)
    files = [file for modified, file in dated if modified >= since and about_session(file).was_active_since(since)]
    if not files:
        where = "there" if paths else f"of {project}"
        raise InputError(f"Claude Code has kept no session {where}{' from that period' if since else ''}")
    return sorted(files, key=lambda file: (-file.stat().st_size, file))


async def _replay(
    files: list[Path], workspaces: list[Workspace], both_sides: BothSides, progress: ReadProgress, mask: bool
) -> Backtest:
    backtest, waiting = Backtest(), iter(files)

    async def work(workspace: Workspace) -> None:
        for file in waiting:
            try:
                backtest.add(*await both_sides(file, workspace), file.stem[:8], mask)
            except InputError as error:
                backtest.problems.append(str(error))

    async with asyncio.TaskGroup() as group:
        tasks = [group.create_task(work(workspace)) for workspace in workspaces]
        while (await asyncio.wait(tasks, timeout=0.2))[1]:  # by the clock, so that one long session shows a bar too
            progress(backtest.sessions + len(backtest.problems), len(files))
    return backtest
