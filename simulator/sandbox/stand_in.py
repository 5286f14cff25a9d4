"""A stand-in for the home, for systems without overlays.

What hooks are likely to change is copied. The rest is linked if the sandbox keeps it read-only, and otherwise absent.
"""

import os
import re
import shutil
from collections import deque
from contextlib import suppress
from pathlib import Path

from simulator.sandbox.policy import SandboxPolicy
from simulator.sandbox.withheld import own_homes
from simulator.workspace.disk import listing

# The budget for each folder that is copied.
MAX_ENTRIES = 1000
MAX_BYTES = 32 * 1024**2
_LARGEST_LOOSE_FILE = 1024**2
_LOG_TAIL = 256 * 1024

# Programs make their own folders in these.
_SHARED_FOLDERS = (
    *(".cache", ".config", ".local", ".local/share", ".local/state"),
    *("Library", "Library/Application Support", "Library/Caches", "Library/Logs"),
)
# The folders that a program needs, where the name does not give them away.
_FOLDERS_OF = {"npm": ".npm", "npx": ".npm", "cargo": ".cargo", "uvx": "uv", "bunx": ".bun", "bun": ".bun"}
# Claude Code's own stores, and installed code.
_BULK = re.compile(
    r"projects|file-history|shell-snapshots|session-env|todos|debug|statsig|paste-cache|local|downloads"
    r"|plugins/(cache|marketplaces|repos)|(.*/)?(node_modules|\.?venv|\.git)"
)
_LOG = re.compile(r".*(\.(log|jsonl|ndjson|csv|tsv|txt|out)|log|ledger)")


class StandIns:
    """One for each of the policy's homes. A folder is copied if the hooks' own text names it."""

    def __init__(self, policy: SandboxPolicy, hooks_text: str, may_link: bool) -> None:
        self._policy, self._may_link = policy, may_link
        words = set(re.findall(r"[\w.-]+", hooks_text))
        self._named = {".claude", "git", *words, *(_FOLDERS_OF[word] for word in words & _FOLDERS_OF.keys())}
        self._original, self._copy = policy.workspace.stands_for or (policy.workspace.base, policy.workspace.base)
        self._home = Path.home().resolve()
        # The account's own home matters only if HOME names it.
        homes = sorted(policy.homes - ({home.resolve() for home in own_homes()} - {self._home}))
        self.places = {home: policy.scratch / f"home-{number}" for number, home in enumerate(homes)}
        for real, place in self.places.items():
            if real == self._home:
                self._rebuild(real, place)
            else:
                self._copy_folder(real, place)

    def relocate(self, text: str) -> str:
        """Leads a path in a home to its stand-in, unless what the home has of it is absent there."""
        places = self.places | ({Path.home(): self.places[self._home]} if self._home in self.places else {})

        def lead(found: re.Match[str]) -> str:
            path = Path(found[0])
            home = next((folder for folder in (path, *path.parents) if folder in places), None)
            if home is None or path.is_relative_to(self._policy.workspace.base):
                return found[0]
            existing = next(folder for folder in (path, *path.parents) if os.path.exists(folder))
            is_there = os.path.exists(places[home] / existing.relative_to(home))
            return f"{places[home]}{found[0].removeprefix(str(home))}" if is_there else found[0]

        homes = "|".join(re.escape(str(home)) for home in places)
        return re.sub(rf"(?<![\w.~}}-])(?:{homes})(?![\w.-])[^\s:;\"'`)|&<>]*", lead, text) if places else text

    def _rebuild(self, folder: Path, place: Path) -> None:
        """Make a folder that takes new entries, and decide on each that it has."""
        place.mkdir()
        for child in self._children(folder):
            real, new = Path(child.path), place / child.name
            is_shared = folder.is_relative_to(self._home) and str(real.relative_to(self._home)) in _SHARED_FOLDERS
            if real.resolve().is_relative_to(self._original):
                new.symlink_to(self._copy / real.resolve().relative_to(self._original))
            elif child.is_dir() and (is_shared or real in self._original.parents):
                self._rebuild(real, new)
            elif child.is_dir() and child.name in self._named:
                self._copy_folder(real, new)
            elif child.is_dir() or self._copy_file(real, new, _LARGEST_LOOSE_FILE) is None:
                self._link(real, new)

    def _copy_folder(self, top: Path, place: Path) -> None:
        """The shallowest and newest first, as far as the budget goes."""
        entries, room = MAX_ENTRIES, MAX_BYTES
        place.mkdir()
        pending = deque([top])
        while pending:
            for child in sorted(self._children(pending.popleft()), key=_age):
                real = Path(child.path)
                inside = real.relative_to(top)
                new, entries = place / inside, entries - 1
                if child.is_symlink() and (target := real.resolve()).is_relative_to(top.resolve()):
                    new.symlink_to(place / target.relative_to(top.resolve()))
                elif child.is_symlink() and self._may_link:
                    self._link(real, new)
                elif child.is_dir() and entries > 0 and not _BULK.fullmatch(str(inside)):
                    new.mkdir()
                    pending.append(real)
                elif child.is_dir() or (size := self._copy_file(real, new, room if entries > 0 else 0)) is None:
                    self._link(real, new)
                else:
                    room -= size

    def _copy_file(self, real: Path, new: Path, room: int) -> int | None:
        """The bytes used, or None if the file does not fit. A log always fits, as its last whole lines."""
        with suppress(PermissionError, FileNotFoundError):
            size = real.stat().st_size
            if size <= room:
                shutil.copy2(real, new)
                return size
            if not _LOG.fullmatch(real.name):
                return None
            with real.open("rb") as log:
                log.seek(size - min(room, _LOG_TAIL))
                return new.write_bytes(log.read(_LOG_TAIL).partition(b"\n")[2])
        return 0

    def _link(self, real: Path, new: Path) -> None:
        if self._may_link:
            new.symlink_to(real)

    def _children(self, folder: Path) -> list[os.DirEntry[str]]:
        hidden = {self._policy.workspace.base, *self._policy.credentials}
        found = (child for child in listing(str(folder)) if os.path.isdir(child) or os.path.isfile(child))
        return [child for child in found if Path(os.path.realpath(child)) not in hidden]


def _age(entry: os.DirEntry[str]) -> float:
    try:
        return -entry.stat(follow_symlinks=False).st_mtime
    except OSError:
        return 0
