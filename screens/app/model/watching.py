"""Notices a save of the scenario, a settings file or a hook's script, in the real project."""

import asyncio
import json
import os
from collections.abc import Callable, Iterable
from contextlib import suppress
from pathlib import Path

from simulator.common.errors import InputError, reading_input
from simulator.configuration.helpers import with_helpers
from simulator.configuration.scripts import command_words
from simulator.configuration.settings import settings_paths
from simulator.session.fixture import Fixture
from simulator.trace.hooks import Hook

MAX_BYTES = 5_000_000
MAX_NEIGHBOURS = 200
POLL_SECONDS = 0.2


def files_behind(fixture: Fixture, hooks: Iterable[Hook]) -> set[Path]:
    """With those that do not exist yet, such as a script that is missing."""
    places = fixture.places
    copies = [path for _, path in settings_paths(places)] + [places.project / ".mcp.json"]
    files = {fixture.scenario.file} if fixture.scenario.file else set()
    for hook in hooks:
        scripts = [Path(script.location.file) for script in hook.scripts]
        loaded = with_helpers(hook, places.project, places.locate).scripts
        files |= {Path(hook.location.file), *(Path(script.location.file) for script in loaded)}
        for script in scripts:  # it may load its neighbours; a log that it writes beside them is not one
            if script.suffix and script != fixture.scenario.file:
                files.update(sorted(script.parent.glob(f"*{script.suffix}"))[:MAX_NEIGHBOURS])
        if hook.type == "command" and not scripts:
            copies += [places.expand(word) for word in command_words(hook.spec, hook.root, places)[:2] if "/" in word]
    files |= {Path(places.locate(path).file) for path in copies}
    real = {Path(os.path.realpath(file)) for file in files if "\0" not in str(file)}
    return {file for file in real if not file.is_relative_to(fixture.workspace.base)}


class Watch:
    def __init__(self) -> None:
        self._states: dict[Path, object] = {}

    def cover(self, files: set[Path]) -> None:
        self._states |= {file: _state(file) for file in files - self._states.keys()}

    async def next_save(self, is_starting: Callable[[], bool]) -> list[Path]:
        """Raises OSError where the system cannot watch any more folders."""
        is_early = True  # setting up a watch would hold up the run's start, and its first repaint
        while not (saved := self._changed()):
            if is_early:
                is_early = is_starting()
                await asyncio.sleep(POLL_SECONDS)
                continue
            stop = asyncio.Event()
            watching = asyncio.ensure_future(self._watch_until_change(stop))
            try:
                await asyncio.shield(watching)  # its thread heeds the event at once, but a cancellation only later
            finally:
                stop.set()
                await asyncio.wait([watching])
        self._states |= saved
        return sorted(saved)

    async def _watch_until_change(self, stop: asyncio.Event) -> None:
        from watchfiles import awatch  # the first screen does not wait for it

        folders = self._folders()
        # Editors save by renaming, so it is the folders that are watched. The timeout covers the time to set up.
        changes = awatch(
            *folders,
            watch_filter=None,
            recursive=False,
            step=30,
            debounce=300,
            stop_event=stop,
            rust_timeout=1000,
            yield_on_timeout=True,
            ignore_permission_denied=True,
        )
        with suppress(FileNotFoundError):
            async for _ in changes:
                if self._changed() or folders != self._folders():
                    stop.set()

    def _folders(self) -> set[Path]:
        return {next(filter(os.path.isdir, file.parents)) for file in self._states}

    def _changed(self) -> dict[Path, object]:
        return {file: now for file, before in self._states.items() if (now := _state(file)) != before}


def check_json(file: Path) -> None:
    """Half-typed settings would only replace a good run with one that has no hooks. Raises InputError."""
    try:
        with reading_input(file):
            text = file.read_bytes() if file.suffix == ".json" and file.is_file() else b""
        json.loads(text.strip() or b"{}")
    except (ValueError, RecursionError) as error:
        cause = f"this is not valid JSON ({getattr(error, 'msg', 'it cannot be read')})"
        raise InputError(f"{cause}, so Claude Code would not load it", file, getattr(error, "lineno", None)) from None


def _state(file: Path) -> object:
    """By content, so that a hook which rewrites a file as it was does not restart the session for ever."""
    try:
        status = file.stat()
        is_small = file.is_file() and status.st_size <= MAX_BYTES
        return status.st_mode, hash(file.read_bytes()) if is_small else status.st_size
    except OSError:
        return None
