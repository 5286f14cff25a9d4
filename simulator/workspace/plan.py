"""What a workspace should hold, as data. Paths are strings here: `Path` would cost more than the system calls."""

import os
import re
from collections.abc import Callable
from operator import attrgetter
from typing import NamedTuple

from msgspec import Struct

MAX_FILES = 150_000
MAX_BYTES = 4 * 1024**3

Edit = Callable[[bytes], bytes]


# What changes when a file does.
Stamp = tuple[int, int, int, int, int]
stamp_of: Callable[[os.stat_result], Stamp] = attrgetter("st_mode", "st_size", "st_mtime_ns", "st_ctime_ns", "st_ino")


class Copy(Struct):
    source: str
    stamp: Stamp
    edit: Edit | None


class Link(NamedTuple):
    target: str


class Text(NamedTuple):
    content: bytes


class Folder(Struct):
    mode: int = 0o755
    entries: dict[str, "PlanItem"] = {}
    like: str = ""  # a folder that is so nearly this one that a clone of it is the quickest start

    def descend(self, path: str) -> "Folder":
        """The folder at a relative path, added if it is not planned yet."""
        folder = self
        for name in filter(None, path.split("/")):
            child = folder.entries.get(name)
            if not isinstance(child, Folder):
                child = folder.entries[name] = Folder()
            folder = child
        return folder


PlanItem = Copy | Link | Text | Folder


class TooBig(Exception):
    """Its text is the limit that was passed."""


class Plan:
    """The tree under `base`, in which the folder `original` appears as `copy`."""

    def __init__(self, base: str, original: str, copy: str) -> None:
        self.base, self.original, self.copy = base, original, copy
        self.tree = Folder(0o700)
        self.object_stores: dict[str, str] = {}  # the git objects that the copy reads in place, with a second place
        self._files = self._bytes = 0

    def folder(self, path: str) -> Folder:
        return self.tree.descend(path.removeprefix(self.base))

    def counterpart(self, path: str) -> str | None:
        """Where a path in the original lies in the copy."""
        if path == self.original or path.startswith(self.original.rstrip("/") + "/"):
            return os.path.normpath(f"{self.copy}/{path.removeprefix(self.original)}")
        return None

    def file(self, source: str, status: os.stat_result, edit: Edit | None = None) -> Copy:
        self._files += 1
        self._bytes += status.st_size
        if self._files > MAX_FILES:
            raise TooBig(f"{MAX_FILES:,} files")
        if self._bytes > MAX_BYTES:
            raise TooBig(f"{MAX_BYTES / 1024**3:g} GB")
        return Copy(source, stamp_of(status), edit)

    def relocate(self, content: bytes) -> bytes:
        """The text with the copy's path in place of the original's."""
        if b"\0" in content:
            return content
        return re.sub(re.escape(os.fsencode(self.original)) + rb"(?![\w.-])", lambda _: os.fsencode(self.copy), content)

    def link(self, source: str) -> Link:
        """A symlink that means in the copy what `source` means in the original."""
        target = os.readlink(source)
        folder = os.path.dirname(source)
        if not os.path.isabs(target):
            depth = folder.removeprefix(self.original).count("/")
            if self.counterpart(folder) and os.path.normpath(target).split("/").count("..") <= depth:
                return Link(target)
            target = os.path.join(folder, target)
        # The last part stays unresolved if it can: it may be another of the project's links.
        parent, name = os.path.split(target)
        named = os.path.normpath(os.path.join(os.path.realpath(parent), name))
        return Link(self.counterpart(named) or self.counterpart(os.path.realpath(target)) or named)
