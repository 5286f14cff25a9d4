"""A project's .env files: where they are, and what they set."""

import os
import re
import time
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

MAX_BYTES = 1_000_000
_NAME = re.compile(r"\.env(rc)?([._-].*)?|.+\.env(\.[\w-]+)?|\.flaskenv|\.dev\.vars(\..*)?", re.IGNORECASE)
_TEMPLATE = re.compile(r"example|sample|template|\.dist$")
_LINE = re.compile(
    r"""^[ \t]*(?:export[ \t]+)?([\w.-]+)[ \t]*(?:=|: )[ \t]*"""
    r"""(?:"((?:\\.|[^"\\])*)"|'([^']*)'|`([^`]*)`|(\S+(?: +[^\s#]\S*)*))""",
    re.MULTILINE,
)
# Other people's files, and build output. The markers are those of a Python environment and of a cache.
_SKIPPED = {".git", "node_modules", "site-packages", "__pycache__"}
_MARKERS = {"pyvenv.cfg", "CACHEDIR.TAG"}
_searched: dict[Path, tuple[float, list[Path]]] = {}  # with the time until which the answer is used again


def variables_in(text: str) -> Iterator[tuple[str, str]]:
    """A name may come twice; a hook that prints the file shows both values."""
    for name, *forms in _LINE.findall(text[:MAX_BYTES]):
        value = "".join(forms)
        yield name, value
        if "\\" in value:
            yield name, re.sub(r"\\(.)", lambda found: "\n" if found[1] == "n" else found[1], value)


def variables_of(file: Path) -> list[tuple[str, str]]:
    """A template's `password` or `changeme` is only a word."""
    with suppress(OSError):
        if file.is_file():
            with file.open("rb") as stream:
                variables = variables_in(stream.read(MAX_BYTES).decode("utf-8-sig", "replace"))
            return [pair for pair in variables if not (_TEMPLATE.search(file.name) and pair[1].isalpha())]
    return []


def files_in(folder: Path) -> list[Path]:
    return [Path(entry.path) for entry in _entries(folder) if _NAME.fullmatch(entry.name)]


def files_under(project: Path) -> list[Path]:
    """It lists every folder, so the answer is kept for ten times as long as it took: a suite asks many times."""
    start = time.monotonic()
    until, files = _searched.get(project, (0, []))
    if start >= until:
        files = list(_search(project))
        _searched[project] = time.monotonic() + 10 * (time.monotonic() - start), files
    return files


def _search(project: Path) -> Iterator[Path]:
    is_project = not Path.home().resolve().is_relative_to(project)  # the home is not walked
    folders = [str(project)] if is_project else []
    while folders:
        entries = _entries(folders.pop())
        is_own = _MARKERS.isdisjoint(entry.name for entry in entries)
        for entry in entries:
            if entry.is_dir(follow_symlinks=False):
                if is_own and entry.name not in _SKIPPED:
                    folders.append(entry.path)
            elif _NAME.fullmatch(entry.name):
                yield Path(entry.path)


def _entries(folder: Path | str) -> list[os.DirEntry[str]]:
    try:
        with os.scandir(folder) as entries:
            return list(entries)
    except (OSError, ValueError):
        return []
