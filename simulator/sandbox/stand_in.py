"""A writable stand-in for the home or Claude Code's folder, made without an overlay file system.

What is small is copied. What is bulky is borrowed: the backend makes the original readable in its place.
"""

import os
import re
import shutil
from collections import deque
from collections.abc import Callable, Collection
from contextlib import suppress
from pathlib import Path

from simulator.workspace.disk import listing

# The budget for each folder at the top of the stand-in.
MAX_ENTRIES = 1000
MAX_BYTES = 32 * 1024**2
_LARGEST_LOOSE_FILE = 1024**2
_LOG_TAIL = 256 * 1024

# Claude Code's own stores, and installed code.
_BULK = re.compile(
    r"projects|file-history|shell-snapshots|session-env|todos|debug|statsig|paste-cache|local|downloads"
    r"|plugins/(cache|marketplaces|repos)|(.*/)?(node_modules|\.?venv|\.git)"
)
_LOG = re.compile(r".*(\.(log|jsonl|ndjson|csv|tsv|txt|out)|log|ledger)")


class StandIn:
    def __init__(self, real: Path, path: Path, hidden: Collection[Path], view: Callable[[Path], Path]) -> None:
        """`view` gives a path at which an original folder can still be read while the stand-in covers it."""
        self.real, self.path = real, path
        self.borrowed: list[Path] = []
        self._hidden = {str(path) for path in hidden}
        self._view = view
        path.mkdir()

    def fill(self, *, with_folders: bool) -> None:
        """Take the files at the top, and either copy the folders there or borrow them."""
        for child in self._children(self.real):
            real = Path(child.path)
            if child.is_symlink():
                self._copy_link(real)
            elif child.is_dir() and with_folders and not self._is_bulk(real):
                self._copy_folder(real)
            elif child.is_dir() or self._copy_file(real, MAX_BYTES if with_folders else _LARGEST_LOOSE_FILE) is None:
                self.borrowed.append(real)

    def place(self, real: Path) -> Path:
        return self.path / real.relative_to(self.real)

    def _copy_folder(self, top: Path) -> None:
        """Copy the shallowest and newest first. Past the budget, entries are links to the read-only originals."""
        entries, room = MAX_ENTRIES, MAX_BYTES
        self.place(top).mkdir()
        pending = deque([top])
        while pending:
            for child in sorted(self._children(pending.popleft()), key=_age):
                real = Path(child.path)
                entries -= 1
                if child.is_symlink():
                    self._copy_link(real)
                elif child.is_dir() and self._is_bulk(real):
                    self.borrowed.append(real)
                elif child.is_dir() and entries > 0:
                    self.place(real).mkdir()
                    pending.append(real)
                elif child.is_file() and (size := self._copy_file(real, room if entries > 0 else 0)) is not None:
                    room -= size
                else:
                    self.place(real).symlink_to(self._view(top) / real.relative_to(top))

    def _copy_file(self, real: Path, room: int) -> int | None:
        """The bytes used, or None if the file does not fit. A log always fits, as its last whole lines."""
        with suppress(PermissionError, FileNotFoundError):
            size = real.stat().st_size
            if size <= room:
                shutil.copy2(real, self.place(real))
                return size
            if not _LOG.fullmatch(real.name):
                return None
            with real.open("rb") as log:
                log.seek(size - min(room, _LOG_TAIL))
                return self.place(real).write_bytes(log.read(_LOG_TAIL).partition(b"\n")[2])
        return 0

    def _copy_link(self, real: Path) -> None:
        target = Path(os.path.realpath(real))
        inside = target.is_relative_to(self.real)
        self.place(real).symlink_to(os.path.relpath(target, real.parent) if inside else target)

    def _children(self, folder: Path) -> list[os.DirEntry[str]]:
        return [
            child
            for child in listing(str(folder))
            if child.path not in self._hidden and (child.is_symlink() or child.is_dir() or child.is_file())
        ]

    def _is_bulk(self, real: Path) -> bool:
        return bool(_BULK.fullmatch(str(real.relative_to(self.real))))


def _age(entry: os.DirEntry[str]) -> float:
    try:
        return -entry.stat(follow_symlinks=False).st_mtime
    except OSError:
        return 0
