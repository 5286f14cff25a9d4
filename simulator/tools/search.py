"""Glob and Grep, over a folder of the workspace (glob-and-grep-exist-only-without-bash)."""

import os
import re
from collections.abc import Callable, Iterator
from pathlib import Path

from simulator.configuration.document import read_text
from simulator.javascript import Json
from simulator.permissions.rules import path_matches
from simulator.tools.files import Impossible

MAX_FILES = 100
MAX_LINES = 250


def glob(given: Json, folder: Path, cwd: Path, may_read: Callable[[Path], bool]) -> Json:
    names = [os.path.relpath(path, cwd) for path in _files(folder, given["pattern"], may_read)]
    shown = names[:MAX_FILES]
    counts = {"numFiles": len(shown), "truncated": shown != names, "totalMatches": len(names), "countIsComplete": True}
    return {"filenames": shown, "durationMs": 1, **counts}


def grep(given: Json, folder: Path, cwd: Path, may_read: Callable[[Path], bool]) -> Json:
    try:
        pattern = re.compile(given["pattern"], re.IGNORECASE if given.get("-i") else 0)
    except (re.error, RecursionError, OverflowError) as error:
        raise Impossible(f"The pattern is not a valid regular expression: {error}") from None
    found: dict[str, list[tuple[int, str]]] = {}
    for path in _files(folder, given.get("glob"), may_read):
        text = read_text(path) or ""
        lines = [] if "\0" in text else enumerate(text.splitlines(), 1)
        if hits := [(number, line) for number, line in lines if pattern.search(line)]:
            found[os.path.relpath(path, cwd)] = hits
    mode, limit = given.get("output_mode", "files_with_matches"), int(given.get("head_limit") or MAX_LINES)
    if mode == "files_with_matches":
        return {"mode": mode, "filenames": list(found)[:limit], "numFiles": len(found), "totalFiles": len(found)}
    if mode == "count":
        content = "\n".join(f"{name}:{len(hits)}" for name, hits in found.items())
        total = sum(map(len, found.values()))
        return {"mode": mode, "numFiles": len(found), "filenames": [], "content": content, "numMatches": total}
    rows = [
        f"{name}:" * folder.is_dir() + f"{number}:" * given.get("-n", True) + line
        for name, hits in found.items()
        for number, line in hits
    ]
    counts = {"numLines": len(rows[:limit]), "totalLines": len(rows)}
    return {"mode": mode, "numFiles": 0, "filenames": [], "content": "\n".join(rows[:limit]), **counts}


def _files(folder: Path, pattern: str | None, may_read: Callable[[Path], bool]) -> Iterator[Path]:
    patterns = without_braces(pattern.removeprefix(f"{folder}") if pattern else "*")
    for path in _walk(folder):
        is_named = path == folder or any(
            path_matches(p, path, cwd=folder, home=folder, project=folder) for p in patterns
        )
        if is_named and may_read(path):
            yield path


def _walk(folder: Path) -> Iterator[Path]:
    if folder.is_file():
        yield folder
    for parent, folders, names in os.walk(folder):
        folders[:] = sorted(set(folders) - {".git", "node_modules", ".venv"})
        yield from (Path(parent, name) for name in sorted(names))


def without_braces(pattern: str) -> list[str]:
    found = re.search(r"\{([^{}]*)\}", pattern)
    return [pattern.replace(found[0], choice, 1) for choice in found[1].split(",")] if found else [pattern]
