"""Installed dependencies: real folders that hold a link for each package.

One link for the whole folder would be simpler, but `rm -rf node_modules/*`, a new cache or a new package would then
land in the original, and the ignore rule `node_modules/` would not match it.
"""

import os
import re
from collections.abc import Container
from contextlib import suppress

from simulator.workspace.disk import listing
from simulator.workspace.plan import Folder, Link, Plan

# The folders that hold packages, commands or an installer's records. Anything deeper is linked.
_SHELVES = re.compile(
    r"""
      \.bin | @[^/]+
    | bin | lib(64)? ( /(python|pypy)[^/]+ ( /site-packages ( /[^/]+\.dist-info (/.+)? )? )? )?
    """,
    re.VERBOSE,
)
_CACHES = {".cache", ".vite", ".vite-temp", ".tmp", "__pycache__"}
_LARGEST_COPIED = 256 * 1024


def is_installed(path: str, names: Container[str]) -> bool:
    """Whether a folder with these entries is npm's, a Python environment or Cargo's build output."""
    return (
        path.endswith("/node_modules")
        or "pyvenv.cfg" in names
        or "conda-meta" in names
        or (path.endswith("/target") and "CACHEDIR.TAG" in names)
    )


def plan_installed(plan: Plan, path: str, folder: Folder) -> None:
    original = re.compile(re.escape(os.fsencode(plan.original)) + rb"(?![\w.-])")
    copy = os.fsencode(plan.copy)

    def relocate(content: bytes) -> bytes:
        """Shebangs, `activate` and editable installs name the project by its absolute path."""
        return content if b"\0" in content else original.sub(lambda _: copy, content)

    # In node_modules, `bin` and `lib` are packages like any other.
    packages = {"bin", "lib", "lib64"} if path.endswith("/node_modules") else set()
    pending = [(path, folder)]
    while pending:
        shelf, folder = pending.pop()
        for child in listing(shelf):
            if child.name in _CACHES:
                continue
            inside = child.path[len(path) + 1 :]
            with suppress(FileNotFoundError, PermissionError):
                if child.is_symlink():
                    folder.entries[child.name] = plan.link(child.path)
                elif child.is_dir() and _SHELVES.fullmatch(inside) and inside not in packages:
                    pending.append((child.path, folder.descend(child.name)))
                elif child.is_file() and child.stat().st_size <= _LARGEST_COPIED:
                    folder.entries[child.name] = plan.file(child.path, child.stat(), relocate)
                else:
                    folder.entries[child.name] = Link(child.path)
