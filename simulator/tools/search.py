"""Glob and Grep, over a folder of the workspace (glob-and-grep-exist-only-without-bash, search-options)."""

import os
import re
from collections.abc import Callable, Collection, Iterator
from pathlib import Path

from simulator.common.javascript import Json
from simulator.configuration.document import read_text
from simulator.configuration.globs import path_matches, without_braces
from simulator.tools.files import Impossible

MayRead = Callable[[Path], bool]

MAX_FILES = 100
MAX_LINES = 250
# ripgrep's types whose name is not their one extension.
_TYPES = {
    **dict.fromkeys(("py", "python"), "py,pyi"),
    **dict.fromkeys(("ts", "typescript"), "ts,tsx,cts,mts"),
    **dict.fromkeys(("md", "markdown"), "md,markdown,mdx"),
    "js": "js,jsx,cjs,mjs,vue",
    "rust": "rs",
    "ruby": "rb,rake,gemspec",
    "yaml": "yaml,yml",
    "sh": "sh,bash,zsh",
    "c": "c,h",
    "cpp": "cpp,cc,cxx,hpp,hh,h",
    "csharp": "cs",
    "kotlin": "kt,kts",
}
_CLASSES = {"alpha": "A-Za-z", "digit": r"\d", "alnum": r"A-Za-z\d", "space": r"\s", "upper": "A-Z", "lower": "a-z"}


def glob(given: Json, folder: Path, cwd: Path, may_read: MayRead) -> Json:
    if not folder.is_dir():
        raise Impossible(f"Path is not a directory: {os.path.relpath(folder, cwd)}")
    files = sorted(_files(folder, [given["pattern"]], may_read), key=os.path.getmtime)
    shown = [os.path.relpath(path, cwd) for path in files[:MAX_FILES]]
    counts = {"numFiles": len(shown), "truncated": len(files) > MAX_FILES, "totalMatches": len(files)}
    return {"filenames": shown, "durationMs": 1, **counts, "countIsComplete": True}


def grep(given: Json, folder: Path, cwd: Path, may_read: MayRead, ignored: Collection[Path] = ()) -> Json:
    search = _Search(given)
    kind = given.get("type")
    globs = [given.get("glob"), kind and f"*.{{{_TYPES.get(kind, kind)}}}"]
    texts = ((path, read_text(path) or "") for path in _files(folder, globs, may_read, ignored))
    found = {path: (text, hits) for path, text in texts if (hits := search.hits(text))}
    mode = given.get("output_mode", "files_with_matches")
    if mode == "files_with_matches":
        names = [os.path.relpath(path, cwd) for path in sorted(found, key=lambda path: -os.path.getmtime(path))]
        shown, paging = _page(names, given)
        return {"mode": mode, "filenames": shown, "numFiles": len(shown), "totalFiles": len(names), **paging}
    if mode == "count":
        sizes = {os.path.relpath(path, cwd): len(hits) for path, (_, hits) in found.items()}
        shown, paging = _page([f"{name}:{size}" for name, size in sizes.items()], given)
        counts = {"numFiles": len(found), "numMatches": sum(sizes.values())}
        return {"mode": mode, "filenames": [], "content": "\n".join(shown), **counts, **paging}
    rows: list[str] = []
    for path, (text, hits) in found.items():
        if rows and search.has_context:
            rows.append("--")
        rows += search.rows(text, hits, os.path.relpath(path, cwd) if folder.is_dir() else "")
    shown, paging = _page(rows, given)
    counts = {"numFiles": 0, "numLines": len(shown), "totalLines": len(rows)}
    return {"mode": mode, "filenames": [], "content": "\n".join(shown), **counts, **paging}


class _Search:
    def __init__(self, given: Json) -> None:
        self._given = given
        around = given.get("context", given.get("-C"))
        self._before, self._after = (
            max(int(given.get(key, 0) if around is None else around), 0) for key in ("-B", "-A")
        )
        self.has_context = bool(self._before or self._after)
        source = re.sub(r"\[:(\w+):\]", lambda found: _CLASSES.get(found[1], found[0]), given["pattern"])
        flags = re.MULTILINE | (re.IGNORECASE if given.get("-i") else 0) | (re.DOTALL if given.get("multiline") else 0)
        try:
            self._pattern = re.compile(source, flags)
        except (re.error, RecursionError, OverflowError) as error:
            raise Impossible(f"The pattern is not a valid regular expression: {error}") from None

    def hits(self, text: str) -> dict[int, list[str]]:
        """What matches in each line, by its index."""
        hits: dict[int, list[str]] = {}
        pieces = [] if "\0" in text else [text] if self._given.get("multiline") else text.splitlines()
        for index, piece in enumerate(pieces):
            for found in self._pattern.finditer(piece):
                first = index + piece.count("\n", 0, found.start())
                for at, part in enumerate(found[0].removesuffix("\n").split("\n"), first):
                    hits.setdefault(at, []).append(part)
        return hits

    def rows(self, text: str, hits: dict[int, list[str]], name: str) -> Iterator[str]:
        lines, last = text.splitlines(), None
        spans = (range(max(at - self._before, 0), min(at + self._after + 1, len(lines))) for at in hits)
        for at in sorted({at for span in spans for at in span}):
            if self.has_context and last not in (None, at - 1):
                yield "--"
            last, mark = at, ":" if at in hits else "-"
            head = (f"{name}{mark}" if name else "") + (f"{at + 1}{mark}" if self._given.get("-n", True) else "")
            yield from (head + part for part in (hits[at] if at in hits and self._given.get("-o") else [lines[at]]))


def _page(rows: list[str], given: Json) -> tuple[list[str], Json]:
    offset, limit = int(given.get("offset", 0)), int(given.get("head_limit", MAX_LINES)) or len(rows)
    applied = {"appliedOffset": offset, "appliedLimit": limit if len(rows) - offset > limit else 0}
    return rows[offset : offset + limit], {key: value for key, value in applied.items() if value}


def _files(folder: Path, globs: list[str | None], may_read: MayRead, ignored: Collection[Path] = ()) -> Iterator[Path]:
    """Those that fit every glob."""
    wanted = [without_braces(glob.removeprefix(f"{folder}")) for glob in globs if glob]

    def fits(path: Path, choices: list[str]) -> bool:
        return any(path_matches(choice, path, cwd=folder, home=folder, project=folder) for choice in choices)

    for path in _walk(folder, ignored):
        if (path == folder or all(fits(path, choices) for choices in wanted)) and path.is_file() and may_read(path):
            yield path


def _walk(folder: Path, ignored: Collection[Path]) -> Iterator[Path]:
    yield folder
    for parent, folders, names in os.walk(folder):
        folders[:] = sorted(name for name in folders if name != ".git" and Path(parent, name) not in ignored)
        yield from (path for name in sorted(names) if (path := Path(parent, name)) not in ignored)
