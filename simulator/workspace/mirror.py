"""Makes a folder match a plan, touching only what differs. A first copy and a reset are the same operation."""

import os
import stat
from collections.abc import Callable

from simulator.kernel import macos
from simulator.workspace.disk import quick_listing, remove
from simulator.workspace.plan import Copy, Folder, Link, Stamp, Text, stamp_of

Progress = Callable[[int], None]

_CHUNK = 1024 * 1024
_PROGRESS_EVERY = 250
# File clocks tick coarsely, so a file changed this recently could change again and keep its stamp.
_TICK_NS = 20_000_000


class Mirror:
    def __init__(self, base: str) -> None:
        self._base = base
        # By folder and name, for each copy: its source's stamp, and its own.
        self._stamps: dict[str, dict[str, tuple[Stamp, Stamp]]] = {}

    def match(self, tree: Folder, surveyed_ns: int, progress: Progress | None = None) -> None:
        copied = 0
        pending = [(self._base, tree, "")]  # with each, the folder that it has just been cloned from
        while pending:
            parent, folder, original = pending.pop()
            stamps = self._stamps.setdefault(parent, {})
            if folder.like and not os.path.lexists(parent) and macos.clone(folder.like, parent):
                original = folder.like
            if original:
                _adopt_clones(parent, original, folder, stamps, surveyed_ns)
            kept = _prune(parent, folder, stamps) if _ensure_folder(parent, folder.mode) else set()
            for name, entry in folder.entries.items():
                if name in kept:
                    continue
                path = f"{parent}/{name}"
                if isinstance(entry, Folder):
                    pending.append((path, entry, f"{original}/{name}" if original else ""))
                elif isinstance(entry, Link):
                    os.symlink(entry.target, path)
                elif isinstance(entry, Text):
                    with open(path, "xb") as file:
                        file.write(entry.content)
                else:
                    stamps.pop(name, None)
                    *_, changed_ns, _inode = entry.stamp
                    if (made := _copy(entry, path)) and changed_ns < surveyed_ns - _TICK_NS:
                        stamps[name] = entry.stamp, made
                    copied += 1
                    if progress and copied % _PROGRESS_EVERY == 0:
                        progress(copied)
        if progress and copied % _PROGRESS_EVERY:
            progress(copied)


def _ensure_folder(path: str, mode: int) -> bool:
    """Make `path` a real folder with this mode, and say whether it was a folder already."""
    try:
        found = os.lstat(path).st_mode
    except FileNotFoundError:
        found = 0
    if not stat.S_ISDIR(found):
        if found:
            os.unlink(path)
        os.mkdir(path, 0o700)
    if found != stat.S_IFDIR | mode:
        os.chmod(path, mode)
    return stat.S_ISDIR(found)


def _adopt_clones(
    path: str, original: str, folder: Folder, stamps: dict[str, tuple[Stamp, Stamp]], surveyed_ns: int
) -> None:
    """Stamp each cloned file that is as planned, so that it is kept. The rest is then put right as usual."""
    stamps.clear()
    with quick_listing(path) as present:
        for found in present:
            entry = folder.entries.get(found.name)
            if isinstance(entry, Copy) and not entry.edit and entry.source == f"{original}/{found.name}":
                made = stamp_of(found.stat(follow_symlinks=False))
                mode, size, modified_ns, changed_ns, _inode = entry.stamp
                if made[:3] == (mode, size, modified_ns) and changed_ns < surveyed_ns - _TICK_NS:
                    stamps[found.name] = entry.stamp, made


def _prune(path: str, folder: Folder, stamps: dict[str, tuple[Stamp, Stamp]]) -> set[str]:
    """Remove what is unplanned or out of date, and name the files and links that are right as they are."""
    kept = set()
    with quick_listing(path) as present:
        for found in present:
            name = found.name
            entry = folder.entries.get(name)
            if isinstance(entry, Copy):
                is_right = stamps.get(name) == (entry.stamp, stamp_of(found.stat(follow_symlinks=False)))
            elif isinstance(entry, Folder):
                continue
            else:
                is_right = found.is_symlink() and entry == Link(os.readlink(f"{path}/{name}"))
            if is_right:
                kept.add(name)
            else:
                remove(f"{path}/{name}")
    return kept


def _copy(entry: Copy, path: str) -> Stamp | None:
    """The stamp of the new file, or None if the source cannot be read or has gone."""
    mode, size, modified_ns, *_ = entry.stamp
    try:
        reader = os.open(entry.source, os.O_RDONLY | os.O_NONBLOCK)
    except (PermissionError, FileNotFoundError):
        return None
    try:
        writer = os.open(path, os.O_WRONLY | os.O_CREAT | os.O_EXCL, 0o600)
        try:
            chunks = iter(lambda: os.read(reader, min(size + 1024, _CHUNK)), b"")
            for chunk in [entry.edit(b"".join(chunks))] if entry.edit else chunks:
                while chunk:
                    chunk = chunk[os.write(writer, chunk) :]
            os.fchmod(writer, mode & 0o777)
            os.utime(writer, ns=(modified_ns, modified_ns))
            return stamp_of(os.fstat(writer))
        finally:
            os.close(writer)
    finally:
        os.close(reader)
