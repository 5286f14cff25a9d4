"""A project's recent sessions. Only the two ends of each transcript are read, and nothing is written."""

import os
import re
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from simulator.common.javascript import Json, length
from simulator.common.wording import one_line
from simulator.configuration.places import user_dir
from simulator.sessions.lines import parse_line, string
from simulator.sessions.prompts import typed_in
from simulator.trace.secrets import Secrets

MAX_SESSIONS = 20
_END_BYTES = 200_000
_FOLDER_LENGTH = 200  # a longer name is cut here, and given a hash
_TITLES = ("customTitle", "aiTitle")


class RecentSession(NamedTuple):
    file: Path
    modified: float
    title: str


def recent_sessions(project: Path) -> list[RecentSession]:
    """The newest first. One in which nobody typed anything is left out."""
    name = re.sub(r"[^A-Za-z0-9]", lambda found: "-" * length(found[0]), str(project.resolve()))
    pattern = name if len(name) <= _FOLDER_LENGTH else f"{name[:_FOLDER_LENGTH]}*"
    dated = []
    for file in (user_dir(Path.home(), os.environ) / "projects").glob(f"{pattern}/*.jsonl"):
        with suppress(OSError):
            if file.is_file() and not file.name.startswith("agent-"):
                dated.append((file.stat().st_mtime, file))
    secrets, sessions = Secrets(), []
    secrets.learn_variables(os.environ)
    for modified, file in sorted(dated, reverse=True):
        with suppress(OSError):
            if title := _title(_ends(file)):
                sessions.append(RecentSession(file, modified, one_line(secrets.mask(title[:10_000]), 80)))
        if len(sessions) == MAX_SESSIONS:
            break
    return sessions


def title_in(line: Json) -> str:
    return next(filter(None, (string(line.get(key)) for key in _TITLES)), "")


def _ends(file: Path) -> list[Json]:
    with file.open("rb") as stream:
        head = stream.read(_END_BYTES)
        stream.seek(max(len(head), file.stat().st_size - _END_BYTES))
        data = head + (b"\n" if stream.tell() > len(head) else b"") + stream.read()
    return [line for line in map(parse_line, data.split(b"\n")) if line]


def _title(lines: list[Json]) -> str:
    typed = [text for line in lines if not line.get("isSidechain") and (text := typed_in(line))]
    titles = [
        *(title_in(line) for line in reversed(lines)),
        *(text for text in typed if not text.startswith("/")),
        *(string(line.get("lastPrompt")) for line in lines),
        *typed,
    ]
    return next(filter(None, titles), "")
