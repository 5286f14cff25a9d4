"""The folders that programs need in order to run, wherever they are installed."""

import os
import sys
from collections.abc import Iterable
from pathlib import Path

from simulator.workspace.disk import listing

_PROGRAM_FOLDERS = ("bin", "sbin", "shims", "condabin")
_SYSTEM = (Path("/usr"), Path("/nix"))  # shown whole, so their links need not be followed
_IMPORTED_FROM = Path(__file__).parents[__name__.count(".")]
_PACKAGES = {file.parent for file in Path(__file__).parents[2].glob("*/__init__.py")}


def installations(folders: Iterable[Path]) -> set[Path]:
    """For folders on a PATH: each, what is installed around it, and the same for whatever it links to."""
    found: set[Path] = set()
    visited: set[Path] = set()
    pending = list(folders)
    while pending:
        folder = pending.pop()
        if folder in visited or not os.path.isdir(folder):
            continue
        visited.add(folder)
        found.add(folder)
        if folder.name == ".bin":  # npm's
            found.add(folder.parent)
        if folder.name in _PROGRAM_FOLDERS and _is_installation(folder.parent):
            found.add(folder.parent)
        if any(folder.resolve().is_relative_to(system) for system in _SYSTEM):
            continue
        for link in (Path(entry.path) for entry in listing(str(folder)) if entry.is_symlink()):
            target = Path(os.path.realpath(link))
            found |= {link, *(parent for parent in target.parents if parent.name == "node_modules")}
            if target.parent.name in _PROGRAM_FOLDERS:
                pending.append(target.parent)
    return found


def own_python() -> set[Path]:
    """This interpreter, its packages and hooksim."""
    imports = {Path(folder) for folder in import_path()} - {_IMPORTED_FROM}
    prefixes = {Path(sys.prefix), Path(sys.base_prefix)}
    return {*_PACKAGES, Path(sys.executable), *prefixes, *imports}


def import_path() -> list[str]:
    """Its first entry is only where Python was started."""
    return [str(_IMPORTED_FROM), *filter(os.path.isabs, sys.path[0 if sys.flags.safe_path else 1 :])]


def _is_installation(folder: Path) -> bool:
    """As against a project or a folder of documents that merely has a bin."""
    signs = ("lib", "lib64", "libexec", "versions", "installs", "pyvenv.cfg")
    return any(os.path.exists(folder / sign) for sign in signs)
