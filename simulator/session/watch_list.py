"""Files that are watched, and how each looked last. A look at them takes no waiting, so runs are repeatable."""

import os
from collections.abc import Iterable
from typing import Literal

from msgspec import Struct, field

WatchStamp = tuple[int, int, int] | None
Change = Literal["add", "change", "unlink"]


def _stamp(path: str) -> WatchStamp:
    try:
        status = os.stat(path)
    except (OSError, ValueError):
        return None
    return status.st_mtime_ns, status.st_size, status.st_ino


class Stamps:
    def __init__(self) -> None:
        self._seen: dict[str, WatchStamp] = {}

    def watch(self, paths: Iterable[str]) -> None:
        """These, and no others."""
        self._seen = {path: self._seen[path] if path in self._seen else _stamp(path) for path in paths}

    def expect(self, paths: Iterable[str]) -> None:
        """Files that have appeared since the last look."""
        self._seen = dict.fromkeys(paths) | self._seen

    def overlook(self, path: str) -> None:
        self._seen[path] = _stamp(path)

    def changes(self) -> list[tuple[str, Change]]:
        found: list[tuple[str, Change]] = []
        for path, before in self._seen.items():
            if (now := _stamp(path)) != before:
                self._seen[path] = now
                found.append((path, "add" if before is None else "unlink" if now is None else "change"))
        return found

    @property
    def paths(self) -> list[str]:
        return list(self._seen)


class WatchList(Struct):
    files: Stamps = field(default_factory=Stamps)  # for FileChanged
    settings: Stamps = field(default_factory=Stamps)
    skills: Stamps = field(default_factory=Stamps)
    from_hooks: list[str] = []  # their watchPaths
