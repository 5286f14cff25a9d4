"""Many real sessions, and the totals of each hook over all of them."""

import os
import re
import signal
import time
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from datetime import datetime
from pathlib import Path

from msgspec import Struct
from msgspec.structs import replace

from simulator.analysis.costs import Costs, HookCost
from simulator.common.errors import InputError
from simulator.common.systems import IS_WINDOWS
from simulator.common.wording import one_line
from simulator.configuration.configuration import Configuration, load_configuration
from simulator.session.inspection import places_of
from simulator.session.options import Options
from simulator.sessions.lines import ReadProgress
from simulator.sessions.recent import transcripts_of, transcripts_under
from simulator.sessions.skimming import SessionTotals, Skimmer
from simulator.trace.hooks import Hook
from simulator.trace.index import Index
from simulator.trace.secrets import Secrets

MAX_WORKERS = 4
_SHARE_BYTES = 8_000_000  # that a worker is given at a time
_SECONDS = {"m": 60, "h": 3600, "d": 86_400, "w": 7 * 86_400}
_HEAD_BYTES = 16_000
_FIRST_LINE = re.compile(rb'"uuid":"[0-9a-f-]{36}","timestamp":"[^"]+"')
_Family = list[tuple[int, Path]]  # a session and its forks, each with its size
_ShareTotals = tuple[list[SessionTotals], list[HookCost], list[str]]
_skimmer: Skimmer  # workers inherit it


class Survey(Struct):
    sessions: list[SessionTotals]  # the newest first
    hooks: list[HookCost]  # the one that costs most first
    never_seen: list[Hook]  # of today's
    unreadable: list[str]
    since: float
    gone: list[str] = []  # the names of hooks that ran, and that today's settings do not have


def start_of(period: str) -> float:
    """The time at which a period such as 7d, 12h, 2026-03-01 or all began. Raises InputError."""
    if found := re.fullmatch(r"(\d{1,6})([mhdw])", period):
        return max(time.time() - int(found[1]) * _SECONDS[found[2]], 0)
    with suppress(ValueError, OverflowError, OSError):
        return 0 if period == "all" else datetime.fromisoformat(period).timestamp()
    raise InputError(f"{one_line(period, 40)} is not a period. Write one such as 7d, 12h, 2w, 2026-03-01 or all")


def transcripts_at(paths: Sequence[Path]) -> list[tuple[float, Path]]:
    """Each is a transcript, or a folder with some. Raises InputError."""
    found: list[tuple[float, Path]] = []
    for path in paths:
        if not (path.is_dir() or path.is_file()):
            raise InputError("there is no such transcript or folder", path)
        found += transcripts_under(path) if path.is_dir() else [(path.stat().st_mtime, path)]
    return list({file.absolute(): (modified, file) for modified, file in found}.values())


def survey(
    files: Sequence[Path],
    today: Configuration | None,
    since: float = 0,
    progress: ReadProgress | None = None,
    workers: int = MAX_WORKERS,
) -> Survey:
    """Nothing in it is masked. A process that has threads must ask for one worker, since the others are forked."""
    global _skimmer
    _skimmer = Skimmer(today, since)
    shares, sizes = _shares_of(files)
    result, costs, done = Survey([], [], [], [], since), Costs(), 0
    for size, (sessions, hooks, unreadable) in zip(sizes, _skim_all(shares, workers), strict=True):
        result.sessions += [each for each in sessions if (each.project or each.calls) and not 0 < each.ended < since]
        result.unreadable += unreadable
        costs.add(hooks)
        if progress:
            progress(done := done + size, sum(sizes))
    result.sessions.sort(key=lambda session: (-session.ended, session.file))
    result.hooks, result.never_seen = costs.hooks, costs.never_seen(today.hooks if today else ())
    if today:
        configured = {hook.text for hook in today.hooks}
        gone = (cost.name for cost in costs.hooks if cost.command and cost.command not in configured)
        result.gone = list(dict.fromkeys(gone))
    costs.mark_lower_bounds(all(each.has_debug_log for each in result.sessions), today.hooks if today else ())
    return result


def survey_of_project(options: Options) -> Survey:
    """Of all its sessions, masked, and without forking."""
    today = load_configuration(places_of(options))
    return masked(survey([file for _, file in transcripts_of(today.places.project)], today, workers=1), today)


def survey_of(index: Index) -> Survey:
    """Of one trace, be it simulated or a record."""
    costs, record = Costs.of(index), index.trace.record
    sessions = [SessionTotals(record.transcript, has_debug_log=bool(record.debug_log))] if record else []
    return Survey(sessions, costs.hooks, costs.never_seen(index.hooks.values()), [], 0)


def masked(found: Survey, today: Configuration | None) -> Survey:
    secrets = Secrets()
    secrets.learn_variables(os.environ)
    if today:
        today.confide(secrets)
        secrets.search_projects()
    for text in {*(cost.command for cost in found.hooks), *(session.title for session in found.sessions)}:
        secrets.learn_assignments(text)
    sessions = [replace(each, title=one_line(secrets.mask(each.title), 200)) for each in found.sessions]
    hooks = [replace(cost, command=secrets.mask(cost.command), name=secrets.mask(cost.name)) for cost in found.hooks]
    return replace(
        found,
        sessions=sessions,
        hooks=hooks,
        never_seen=secrets.masked(found.never_seen),
        gone=secrets.masked(found.gone),
    )


def _families_of(files: Sequence[Path]) -> Iterable[_Family]:
    """A fork repeats the lines of its parent, with their ids and times, and nothing marks them as copies."""
    families: dict[object, dict[int, Path]] = {}
    for file in files:
        size, first = 0, None
        with suppress(OSError), file.open("rb") as stream:
            size, first = os.fstat(stream.fileno()).st_size, _FIRST_LINE.search(stream.read(_HEAD_BYTES))
        is_of_a_family = first and size not in families.get(first[0], ())  # a fork has gone its own way
        families.setdefault(first[0] if first and is_of_a_family else file, {})[size] = file
    return (sorted(family.items()) for family in families.values())


def _shares_of(files: Sequence[Path]) -> tuple[list[list[_Family]], list[int]]:
    shares: list[list[_Family]] = []
    sizes: list[int] = []
    for family in _families_of(files):
        if not sizes or sizes[-1] >= _SHARE_BYTES:
            shares.append([])
            sizes.append(0)
        shares[-1].append(family)
        sizes[-1] += sum(size for size, _ in family)
    return shares, sizes


def _skim_all(shares: list[list[_Family]], workers: int) -> Iterator[_ShareTotals]:
    workers = min(workers, os.cpu_count() or 1, len(shares) // 2)
    if workers < 2 or IS_WINDOWS:  # which cannot fork
        yield from map(_skim, shares)
        return
    from concurrent.futures import ProcessPoolExecutor  # only many sessions are worth its import
    from multiprocessing import get_context

    pool = ProcessPoolExecutor(workers, get_context("fork"), _leave_signals_to_the_parent)
    try:
        yield from pool.map(_skim, shares)
    finally:
        pool.shutdown(cancel_futures=True)


def _leave_signals_to_the_parent() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    for number in (signal.SIGTERM, signal.SIGHUP):
        signal.signal(number, signal.SIG_DFL)


def _skim(families: list[_Family]) -> _ShareTotals:
    sessions, costs, unreadable = [], Costs(), []
    for number, (_, file) in (member for family in families for member in enumerate(family)):
        try:
            session, hooks = _skimmer.totals_of(file, is_a_fork=number > 0)
        except InputError as error:
            unreadable.append(str(error))
        else:
            sessions.append(session)
            costs.add(hooks)
    return sessions, costs.hooks, unreadable
