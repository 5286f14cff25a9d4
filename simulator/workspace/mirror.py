"""Makes a folder match a plan, touching only what differs. A first copy and a reset are the same operation."""

import os
import stat
from collections.abc import Callable

from simulator.workspace.disk import remove
from simulator.workspace.plan import Copy, Folder, Link, Text

Progress = Callable[[int], None]
Stamp = tuple[int, int, int, int, int]

_CHUNK = 1024 * 1024
_PROGRESS_EVERY = 250
# File clocks tick coarsely, so a file changed this recently could change again and keep its stamp.
_TICK_NS = 20_000_000


class Mirror:
    def __init__(self, base: str) -> None:
        self._base = base
        self._stamps: dict[str, tuple[Stamp, Stamp]] = {}  # For each copy: its source's stamp, and its own.

    def match(self, tree: Folder, surveyed_ns: int, progress: Progress | None = None) -> None:
        copied = 0
        pending = [(self._base, tree)]
        while pending:
            parent, folder = pending.pop()
            present = _prepare(parent, folder)
            for name, entry in folder.entries.items():
                path = f"{parent}/{name}"
                if isinstance(entry, Folder):
                    pending.append((path, entry))
                    continue
                if found := present.get(name):
                    if self._is_current(path, found, entry):
                        continue
                    remove(path)
                if isinstance(entry, Link):
                    os.symlink(entry.target, path)
                elif isinstance(entry, Text):
                    with open(path, "xb") as file:
                        file.write(entry.content)
                else:
                    self._stamps.pop(path, None)
                    made = _copy(entry, path)
                    if made and entry.status.st_ctime_ns < surveyed_ns - _TICK_NS:
                        self._stamps[path] = _stamp(entry.status), _stamp(made)
                    copied += 1
                    if progress and copied % _PROGRESS_EVERY == 0:
                        progress(copied)
        if progress and copied % _PROGRESS_EVERY:
            progress(copied)

    def _is_current(self, path: str, found: os.DirEntry[str], entry: Copy | Link | Text) -> bool:
        if isinstance(entry, Copy):
            return self._stamps.get(path) == (_stamp(entry.status), _stamp(found.stat(follow_symlinks=False)))
        return isinstance(entry, Link) and found.is_symlink() and os.readlink(path) == entry.target


def _stamp(status: os.stat_result) -> Stamp:
    return status.st_ino, status.st_mode, status.st_size, status.st_mtime_ns, status.st_ctime_ns


def _prepare(path: str, folder: Folder) -> dict[str, os.DirEntry[str]]:
    """Make `path` a real folder with nothing unplanned in it, and return what it has."""
    try:
        mode = os.lstat(path).st_mode
    except FileNotFoundError:
        mode = 0
    if not stat.S_ISDIR(mode):
        if mode:
            os.unlink(path)
        os.mkdir(path, 0o700)
        os.chmod(path, folder.mode)
        return {}
    if stat.S_IMODE(mode) != folder.mode:
        os.chmod(path, folder.mode)
    with os.scandir(path) as entries:
        present = {entry.name: entry for entry in entries}
    for name in present.keys() - folder.entries.keys():
        remove(f"{path}/{name}")
    return present


def _copy(entry: Copy, path: str) -> os.stat_result | None:
    """The status of the new file, or None if the source cannot be read or has gone."""
    source, status, edit = entry
    try:
        reader = os.open(source, os.O_RDONLY | os.O_NONBLOCK)
    except (PermissionError, FileNotFoundError):
        return None
    try:
        writer = os.open(path, os.O_WRONLY | os.O_CREAT | os.O_EXCL, 0o600)
        try:
            chunks = iter(lambda: os.read(reader, min(status.st_size + 1024, _CHUNK)), b"")
            for chunk in [edit(b"".join(chunks))] if edit else chunks:
                while chunk:
                    chunk = chunk[os.write(writer, chunk) :]
            os.fchmod(writer, status.st_mode & 0o777)
            os.utime(writer, ns=(status.st_atime_ns, status.st_mtime_ns))
            return os.fstat(writer)
        finally:
            os.close(writer)
    finally:
        os.close(reader)
