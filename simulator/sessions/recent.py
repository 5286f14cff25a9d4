"""A project's recent sessions. Only the two ends of each transcript are read, and nothing is written."""

import os
import re
import stat
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from simulator.common.errors import InputError, reading_input
from simulator.common.javascript import Json, length
from simulator.common.wording import one_line
from simulator.configuration.places import user_dir
from simulator.sessions.lines import parse_line, string, time_of
from simulator.sessions.prompts import typed_in
from simulator.trace.secrets import Secrets

MAX_SESSIONS = 20
_END_BYTES = 200_000
_FOLDER_LENGTH = 200  # a longer name is cut here, and given a hash
_TITLES = ("customTitle", "aiTitle")


class RecentSession(NamedTuple):
    file: Path
    ended: float
    title: str


class AboutSession(NamedTuple):
    title: str  # not masked
    folder: str  # that it began in
    date: str
    began_with_clear: bool
    ended: float | None

    def was_active_since(self, time: float) -> bool:
        return bool(self.title) and (self.ended is None or self.ended >= time)


def projects_folder() -> Path:
    return user_dir(Path.home(), os.environ) / "projects"


def transcripts_of(project: Path) -> list[tuple[float, Path]]:
    """With when each was last written to, the newest first."""
    name = re.sub(r"[^A-Za-z0-9]", lambda found: "-" * length(found[0]), str(project.resolve()))
    pattern = name if len(name) <= _FOLDER_LENGTH else f"{name[:_FOLDER_LENGTH]}*"
    return _dated(projects_folder().glob(f"{pattern}/*.jsonl"))


def transcripts_under(folder: Path) -> list[tuple[float, Path]]:
    """Likewise, at any depth."""
    return _dated(file for file in folder.rglob("*.jsonl") if "subagents" not in file.relative_to(folder).parts[1:-1])


def find_session(name: str) -> Path | None:
    """The transcript with this id, or with an id that starts so, in any project. Raises InputError."""
    found = [file for _, file in _dated(projects_folder().glob(f"*/{name}*.jsonl"))]
    if len({file.stem for file in found}) > 1:
        raise InputError(f"several sessions have an id that starts so, such as {found[0].stem}", name)
    return found[0] if found else None


def about_session(file: Path) -> AboutSession:
    """Raises InputError."""
    with reading_input(file):
        lines = _ends(file)
    folder, time = (next(filter(None, (string(line.get(key)) for line in lines)), "") for key in ("cwd", "timestamp"))
    first = next(filter(None, map(typed_in, lines)), "")
    return AboutSession(_title(lines), folder, time[:10], first == "/clear", _end_of(lines))


def recent_sessions(project: Path) -> list[RecentSession]:
    """The newest first. One in which nobody typed anything is left out."""
    secrets, sessions = Secrets(), []
    secrets.learn_variables(os.environ)
    for modified, file in transcripts_of(project):
        with suppress(OSError):
            if title := _title(lines := _ends(file)):
                ended = _end_of(lines) or modified  # a copy has a date of its own
                sessions.append(RecentSession(file, ended, one_line(secrets.mask(title[:10_000]), 80)))
        if len(sessions) == MAX_SESSIONS:
            break
    return sorted(sessions, key=lambda session: session.ended, reverse=True)


def title_in(line: Json) -> str:
    return next(filter(None, (string(line.get(key)) for key in _TITLES)), "")


def _dated(files: Iterable[Path]) -> list[tuple[float, Path]]:
    dated = []
    for file in files:
        with suppress(OSError):
            if not file.name.startswith("agent-") and stat.S_ISREG((status := file.stat()).st_mode):
                dated.append((status.st_mtime, file))
    return sorted(dated, key=lambda each: (each[0], each[1].name), reverse=True)


def _ends(file: Path) -> list[Json]:
    with file.open("rb") as stream:
        head = stream.read(_END_BYTES)
        stream.seek(max(len(head), file.stat().st_size - _END_BYTES))
        data = head + (b"\n" if stream.tell() > len(head) else b"") + stream.read()
    return [line for line in map(parse_line, data.split(b"\n")) if line]


def _end_of(lines: list[Json]) -> float | None:
    return next(filter(None, map(time_of, reversed(lines))), None)


def _title(lines: list[Json]) -> str:
    # A prompt that a hook blocked is filed as the system's, and is not what the session was about.
    own = sorted((line for line in lines if not line.get("isSidechain")), key=lambda line: line.get("type") == "system")
    typed = list(filter(None, map(typed_in, own)))
    titles = [
        *(title_in(line) for line in reversed(lines)),
        *(text for text in typed if not text.startswith("/")),
        *(string(line.get("lastPrompt")) for line in lines),
        *typed,
    ]
    return next(filter(None, titles), "")
