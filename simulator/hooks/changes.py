"""Which files in the workspace changed while hooks ran, and how."""

import os
import re
import stat
from collections.abc import Iterable
from contextlib import suppress
from time import time as clock
from typing import TYPE_CHECKING, NamedTuple

from msgspec import Struct

from simulator.trace.hooks import FileChange, Hook
from simulator.workspace.workspace import Workspace

if TYPE_CHECKING:
    from simulator.workspace.folder_watch import FolderWatch

MAX_SCANNED = 1000  # files; up to here, a scan is quicker than asking a watch
MAX_FILES = 200  # that are named for one event
MAX_SHOWN = 10  # of those, with their lines
MAX_BYTES = 500_000  # of a file that is read; of a larger one, any write counts as a change
MAX_KEPT_BYTES = 50_000_000
MAX_CHARACTERS = 8_000  # of each side of a change
CONTEXT = 2  # lines
_CLOCK_SLACK = 0.012  # a file's time is that of the kernel's last tick
_UNWATCHED = (".git", "node_modules", ".venv", "__pycache__", ".ruff_cache", ".mypy_cache", ".pytest_cache")
_HOLDS_SECRETS = re.compile(r"(^|/)(\.env[^/]*|id_[^/.]*|\.netrc|\.npmrc|credentials[^/]*|[^/]*\.(env|pem|key))$")


class _Stamp(Struct, frozen=True, gc=False):
    changed_ns: int
    modified_ns: int
    size: int


class _Content(NamedTuple):
    exists: bool
    data: bytes | None = None  # None if it was not read


class Touched(NamedTuple):
    change: FileChange
    time: float | None  # a deletion has none, nor has a file whose folder was moved

    def was_during(self, start: float, end: float) -> bool:
        """Hooks run at once, so a change is put down to each that was running then."""
        if self.time is None:
            return True
        return start - _CLOCK_SLACK <= self.time and (self.time <= end or self._may_have_several_authors)

    @property
    def _may_have_several_authors(self) -> bool:
        """Only the last write has a time, and each of several lines that a log gained may be another hook's."""
        before, after = self.change.before, self.change.after
        is_a_log = re.search(r"\.(log|jsonl|ndjson)$", self.change.path)
        return bool(is_a_log) and (not after or (after.startswith(before) and after[len(before) :].count("\n") > 1))

    def is_named_by(self, hooks: Iterable[Hook]) -> bool:
        name = os.path.basename(self.change.path)
        return any(name in text for hook in hooks for text in (hook.text, *(script.text for script in hook.scripts)))


class FileTracker:
    """Looks only into `Workspace.changes`. The old side of any other file is the original, which is read on demand."""

    def __init__(self, workspace: Workspace) -> None:
        self._workspace, self._top = workspace, workspace.changes
        self._stamps: dict[str, _Stamp] = {}
        self._contents: dict[str, _Content] = {}  # of the files that are no longer as in the original
        self._kept_bytes = 0
        self._began = 0.0  # when the hooks were about to start
        self._watch: FolderWatch | None = None
        self._may_watch = True  # once: a watch that has failed would fail again

    def catch_up(self) -> None:
        """Takes in what the session itself has written."""
        self._began, stamps = clock() - _CLOCK_SLACK, self._scan()
        for name in self._stale(stamps):
            if name in self._stamps or not self._is_as_the_original(name, stamps[name]):
                self._read_anew(name)
        self._stamps = stamps

    def touched(self) -> list[Touched]:
        """The files whose content differs from what it was at the last look."""
        stamps, found = self._scan(), list[Touched]()
        stale = sorted(self._stale(stamps))
        gone = {self._stamps[name] for name in stale if name not in stamps}  # a moved folder's files keep their stamps
        for name in stale:
            old, new = self._contents.get(name) or self._original(name), self._read_anew(name)
            if (old != new or (new.exists and new.data is None)) and len(found) < MAX_FILES:
                time = stamps[name].changed_ns / 1e9 if name in stamps and stamps[name] not in gone else 0
                change = _change(name, old, new, shows_lines=len(found) < MAX_SHOWN)
                found.append(Touched(change, time if time > self._began else None))
        self._stamps = stamps
        return found

    def _stale(self, stamps: dict[str, _Stamp]) -> list[str]:
        if stamps is self._stamps:
            return []
        changed = [name for name, stamp in stamps.items() if self._stamps.get(name) != stamp]
        return [*changed, *self._stamps.keys() - stamps.keys()]

    def close(self) -> None:
        if self._watch:
            self._watch.close()
            self._watch = None

    def _scan(self) -> dict[str, _Stamp]:
        """A large folder is scanned once, and watched from then on."""
        top = self._top
        if self._watch:
            try:
                return _updated(self._stamps, str(top), self._watch.changed())
            except (OSError, RuntimeError):  # the second for a name that is not UTF-8
                self.close()
        stamps = _stamps_at(str(top), str(top))
        if len(stamps) > MAX_SCANNED and self._may_watch:
            from simulator.workspace.folder_watch import FolderWatch  # a small project does without watchfiles

            self._may_watch = False
            with suppress(OSError):
                self._watch = FolderWatch(top, self._workspace.state)
        return stamps

    def _is_as_the_original(self, name: str, stamp: _Stamp) -> bool:
        if stamp.changed_ns / 1e9 < self._workspace.copied_at - _CLOCK_SLACK:
            return True
        with suppress(OSError):
            if source := self._workspace.source:
                status = os.lstat(f"{source}/{name}")
                return (status.st_mtime_ns, status.st_size) == (stamp.modified_ns, stamp.size)
        return False

    def _original(self, name: str) -> _Content:
        source = self._workspace.source
        return _read(f"{source}/{name}") if source else _Content(exists=False)

    def _read_anew(self, name: str) -> _Content:
        self._kept_bytes -= len(self._contents[name].data or b"") if name in self._contents else 0
        content = _read(f"{self._workspace.root}/{name}", MAX_BYTES if self._kept_bytes < MAX_KEPT_BYTES else 0)
        self._contents[name] = content
        self._kept_bytes += len(content.data or b"")
        return content


def _stamps_at(path: str, top: str) -> dict[str, _Stamp]:
    """Of a file, or of all those in a folder, by their names under `top`."""
    found: dict[str, _Stamp] = {}
    pending = [path]
    while pending:
        path = pending.pop()
        try:  # `suppress` would be a third of the time
            status = os.lstat(path)
            if stat.S_ISDIR(status.st_mode):
                pending += [f"{path}/{name}" for name in os.listdir(path) if name not in _UNWATCHED]
            else:
                found[path[len(top) + 1 :]] = _Stamp(status.st_ctime_ns, status.st_mtime_ns, status.st_size)
        except OSError:
            continue
    return found


def _updated(stamps: dict[str, _Stamp], top: str, changed: set[str]) -> dict[str, _Stamp]:
    """The same object if none of these paths matters. A folder among them stands for all that is or was in it."""
    inside = {path[len(top) + 1 :] for path in changed if path.startswith(f"{top}/")}
    names = {name for name in inside if set(name.split("/")).isdisjoint(_UNWATCHED)}
    if not names:
        return stamps
    folders = tuple(f"{name}/" for name in names - stamps.keys())
    kept = {name: stamp for name, stamp in stamps.items() if name not in names and not name.startswith(folders)}
    return kept | {name: stamp for path in names for name, stamp in _stamps_at(f"{top}/{path}", top).items()}


def _read(path: str, limit: int = MAX_BYTES) -> _Content:
    """A link is not followed, and a pipe is not opened."""
    try:
        status = os.lstat(path)
    except OSError:
        return _Content(exists=False)
    with suppress(OSError):
        if stat.S_ISLNK(status.st_mode):
            return _Content(True, b"a link to " + os.fsencode(os.readlink(path)))
        if stat.S_ISREG(status.st_mode) and status.st_size <= limit:
            with open(os.open(path, os.O_RDONLY | os.O_NOFOLLOW | os.O_NONBLOCK), "rb") as file:
                return _Content(True, file.read(limit))
    return _Content(exists=True)


def _change(name: str, old: _Content, new: _Content, shows_lines: bool) -> FileChange:
    path = name.encode(errors="replace").decode()
    bare = FileChange(path, "created" if not old.exists else "changed" if new.exists else "deleted")
    sides = [side.data if side.exists else b"" for side in (old, new)]
    texts = [side.decode(errors="replace") for side in sides if side is not None and b"\0" not in side]
    if len(texts) < 2 or not shows_lines or _HOLDS_SECRETS.search(path):
        return bare
    before, after = (text.splitlines(keepends=True) for text in texts)
    start = _alike(before, after)
    end = _alike(before[start:][::-1], after[start:][::-1])
    start, end = max(start - CONTEXT, 0), max(end - CONTEXT, 0)
    was, now = ("".join(lines[start : len(lines) - end]) for lines in (before, after))
    return FileChange(path, bare.how, was, now) if max(len(was), len(now)) <= MAX_CHARACTERS else bare


def _alike(first: list[str], second: list[str]) -> int:
    """How many lines they begin with in common."""
    pairs = enumerate(zip(first, second, strict=False))
    return next((number for number, (one, other) in pairs if one != other), min(len(first), len(second)))
