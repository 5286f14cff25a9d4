"""Which files git would leave out of a commit, read from its own files so that no process starts."""

import os
import re
from contextlib import suppress
from functools import lru_cache
from pathlib import Path
from typing import Any

from simulator.workspace.project import find_checkout, follow_pointer

_LISTS_WHOLE_PATHS = (b"DIRC\0\0\0\2", b"DIRC\0\0\0\3")  # version 4 of the index shortens them


def is_left_out(file: Path) -> bool:
    """Whether a .gitignore excludes it, and it is not tracked all the same. False where that cannot be told."""
    top = find_checkout(file.parent)
    if not os.path.exists(top / ".git"):
        return False
    # Git does not look into an ignored folder, so nothing in one can be included again.
    on_the_way = [file, *(folder for folder in file.parents if top in folder.parents)]
    return any(_is_ignored(path, top) for path in on_the_way) and not _may_be_tracked(file, top)


def _is_ignored(path: Path, top: Path) -> bool:
    """The nearest .gitignore that speaks of it decides."""
    for folder in (folder for folder in path.parents if folder.is_relative_to(top)):
        name, file = path.relative_to(folder).as_posix() + ("/" if path.is_dir() else ""), folder / ".gitignore"
        with suppress(OSError, ValueError, re.error):
            text = file.read_text("utf-8-sig", errors="replace") if file.is_file() else ""
            if text and (is_ignored := _patterns(text).check_file(name).include) is not None:
                return bool(is_ignored)
    return False


@lru_cache(maxsize=64)
def _patterns(text: str) -> Any:
    from pathspec import GitIgnoreSpec  # a project with no scripts does without it

    return GitIgnoreSpec.from_lines(text.splitlines())


def _may_be_tracked(file: Path, top: Path) -> bool:
    git_folder = Path(follow_pointer(top, ".git") or top / ".git")
    try:
        index = (git_folder / "index").read_bytes()
    except OSError:
        return False
    is_split = any(git_folder.glob("sharedindex.*"))
    is_listed = os.fsencode(file.relative_to(top).as_posix()) + b"\0" in index
    return is_split or is_listed or not index.startswith(_LISTS_WHOLE_PATHS)
