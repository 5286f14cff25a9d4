"""Keeps up with a project's sessions while Claude Code writes them. It only reads."""

import asyncio
import os
import time
from collections.abc import AsyncIterator, Callable
from contextlib import suppress
from pathlib import Path

from simulator.common.errors import InputError
from simulator.configuration.configuration import Configuration
from simulator.configuration.document import read_object
from simulator.sessions.recent import about_session, projects_folder, transcripts_of
from simulator.sessions.record.debug_log import debug_log_of
from simulator.sessions.record.reader import RecordReader

ACTIVE_WITHIN = 60  # seconds since its last line, for a session whose process is not listed
SLICE = 0.02  # seconds of reading, between which the screen and the keys have their turn
_STEP_MS, _LOOK_EVERY_MS = 10, 100


async def read_on(reader: RecordReader, grew: Callable[[], None]) -> None:
    """To the present end of its files, without holding up the event loop. Raises InputError."""
    while reader.read(SLICE):
        grew()
        await asyncio.sleep(0.001)


class Follower:
    def __init__(self, today: Configuration, transcript: Path | None = None, debug_log: Path | None = None) -> None:
        """With a `transcript`, it keeps to that session, and to what /clear makes of it."""
        self._today, self._named, self._debug_log = today, transcript, debug_log
        self._known: set[Path] = set()
        self._latest: Path | None = None
        self._began = time.time()

    async def attach(self) -> RecordReader:
        """To the session that is running, or else to the next."""
        self._latest = self._named or self._running()
        if self._latest is None:
            changes = self._changes()
            while (found := self._running()) is None:
                await anext(changes)
            self._latest = found
        self._known = {self._latest, *self._latest.parent.glob("*.jsonl")}
        return RecordReader(self._latest, self._debug_log, self._today, is_live=True)

    async def follow(self, reader: RecordReader, grew: Callable[[], None], caught_up: Callable[[], None]) -> None:
        """Until it is cancelled. Raises OSError if the files cannot be watched."""
        changes = self._changes()
        while True:
            await read_on(reader, grew)
            reader.show()
            caught_up()
            await anext(changes)
            for file in self._successors():
                reader.add_transcript(file)
            reader.look()

    def _running(self) -> Path | None:
        running = _running_sessions()
        for modified, file in transcripts_of(self._today.places.project):
            is_fresh = modified > self._began - (0 if running is not None else ACTIVE_WITHIN)
            with suppress(InputError):
                if (is_fresh or file.stem in (running or ())) and about_session(file).folder:
                    return file
        return None

    def _successors(self) -> list[Path]:
        """What /clear or a new start makes. A session that runs beside the one that is followed is left alone."""
        assert self._latest
        new = [file for file in self._latest.parent.glob("*.jsonl") if file not in self._known]
        running, successors = (_running_sessions() if new else None) or set(), []
        for file in new:
            with suppress(InputError):
                if not (about := about_session(file)).title:  # it is too early to tell
                    continue
                is_beside = {self._latest.stem, file.stem} <= running or file.name.startswith("agent-")
                if not is_beside and (about.began_with_clear or not self._named):
                    self._latest = file
                    successors.append(file)
            self._known.add(file)
        return successors

    async def _changes(self) -> AsyncIterator[None]:
        """It also ticks: while there is no session to watch, and for logged runs that wait for their lines."""
        from watchfiles import awatch

        while True:
            paths = self._watched()
            if not paths:
                await asyncio.sleep(_LOOK_EVERY_MS / 1000)
                yield
                continue
            async for _ in awatch(
                *paths,
                watch_filter=None,
                step=_STEP_MS,
                debounce=3 * _STEP_MS,
                rust_timeout=_LOOK_EVERY_MS // 2,
                yield_on_timeout=True,
                ignore_permission_denied=True,
            ):
                yield
                if self._watched() != paths:
                    break

    def _watched(self) -> set[Path]:
        if self._latest is None:
            return set()
        wanted = self._latest.parent, self._debug_log or debug_log_of(self._latest)
        return {path for path in wanted if os.path.exists(path)}


def _running_sessions() -> set[str] | None:
    """By the files in which Claude Code lists its processes. None for a release that keeps no such list."""
    folder = projects_folder().with_name("sessions")
    if not folder.is_dir():
        return None
    listed = map(read_object, folder.glob("*.json"))
    return {str(about.get("sessionId")) for about in listed if _is_alive(about.get("pid"))}


def _is_alive(pid: object) -> bool:
    import psutil  # only a session that is followed needs it

    return isinstance(pid, int) and 0 < pid < 2**31 and psutil.pid_exists(pid)
