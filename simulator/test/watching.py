"""Waits for a change to any file that a test run depends on."""

import asyncio
import os
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Self

from watchfiles import Change, DefaultFilter, awatch

from simulator.common.errors import InputError
from simulator.session.fixture import project_of
from simulator.test.suite import Case

STDOUT = 1


def folders_of(cases: Sequence[Case]) -> Iterator[Path]:
    for case in cases:
        yield from (case.file.parent, *case.options.plugin_dirs, *(file.parent for file in case.options.settings))
        with suppress(InputError):
            if not isinstance(case.scenario, InputError) and (project := project_of(case.scenario, case.options)):
                yield project


class Watcher:
    """It listens all the time, so a file that is saved during a run brings on another."""

    def __init__(self, folders: Iterable[Path], report: Path | None) -> None:
        resolved = {folder.resolve() for folder in folders}
        self._folders = [folder for folder in resolved if resolved.isdisjoint(folder.parents)]
        self._report, self._usual = report and report.resolve(), DefaultFilter()
        self._changed, self._stop = asyncio.Event(), asyncio.Event()

    async def __aenter__(self) -> Self:
        self._listening = asyncio.ensure_future(self._listen())
        await asyncio.sleep(0)
        return self

    async def __aexit__(self, *_: object) -> None:
        self._stop.set()
        await self._listening

    async def changed(self) -> None:
        await self._changed.wait()
        self._changed.clear()
        if self._listening.done():
            self._listening.result()

    async def _listen(self) -> None:
        try:
            async for _ in awatch(
                *self._folders, watch_filter=self._matters, stop_event=self._stop, ignore_permission_denied=True
            ):
                self._changed.set()
        finally:
            self._changed.set()  # so that a watcher that has failed is not waited on for ever

    def _matters(self, change: Change, name: str) -> bool:
        """What the run itself writes must not start another."""
        path, report = Path(name), self._report
        if report and (path in report.parents or (path.parent == report.parent and report.name in path.name)):
            return False
        with suppress(OSError):
            if os.path.samestat(path.stat(), os.fstat(STDOUT)):
                return False
        inside = next((path.relative_to(folder) for folder in self._folders if folder in path.parents), path)
        return self._usual(change, str(inside))
