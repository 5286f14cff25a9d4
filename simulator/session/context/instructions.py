"""CLAUDE.md files, rules and their includes: when each enters the context, and InstructionsLoaded."""

import os
import re
from collections.abc import Iterator
from pathlib import Path

from msgspec import Struct

from simulator.common.events import MODEL
from simulator.common.javascript import Json
from simulator.configuration.document import Document, read_markdown
from simulator.configuration.globs import path_matches, paths_in, without_braces
from simulator.configuration.places import Places
from simulator.session.state import Session
from simulator.session.thread import Thread

MAX_INCLUDE_DEPTH = 5
_CODE = re.compile(r"```.*?```|`[^`\n]*`|<!--.*?-->", re.DOTALL)
_COMMENT = re.compile(r"(```.*?```)|^ {0,3}<!--.*?-->", re.DOTALL | re.MULTILINE)  # Claude is not sent these
_INCLUDE = re.compile(r"(?:^|\s)@((?:[^\s\\#]|\\ )+)")


class _File(Struct):
    document: Document
    memory_type: str

    @property
    def globs(self) -> list[str]:
        return paths_in(self.document.value)


async def load_at_start(session: Session, thread: Thread, reason: str | None) -> None:
    """Those with no `paths`. With no reason, as for a subagent, no event fires
    (instructions-load-at-start-with-includes)."""
    for file in _standing_files(session):
        if not file.globs:
            await _load(session, thread, file, {"load_reason": reason}, ())


async def load_if_due(session: Session) -> None:
    """They load again after compaction and /clear (instructions-reload-after-compaction)."""
    reason, session.main.window.instructions_due = session.main.window.instructions_due, None
    if reason:
        await load_at_start(session, session.main, reason)


async def load_for(session: Session, thread: Thread, path: Path, by_read: bool = False) -> None:
    """Nested files and rules with `paths` load the first time that a file concerns them
    (instructions-load-lazily-once)."""
    places = session.configuration.places
    if not path.is_relative_to(places.project):
        return
    nested = places.subfolders_around(path)
    takes_agents_md = by_read and _takes_agents_md(session)
    found = [(file, folder) for folder in nested for file in _files_in(folder, places, takes_agents_md)]
    for file, folder in (*found, *((file, places.project) for file in _standing_files(session) if file.globs)):
        trigger = {"trigger_file_path": str(path)}
        if file.document.file in thread.window.known_files:  # Claude has read it for itself
            continue
        if not file.globs:
            await _load(session, thread, file, {"load_reason": "nested_traversal", **trigger}, MODEL)
        elif any(path_matches(glob, path, cwd=folder, home=places.home, project=folder) for glob in file.globs):
            reason = {"load_reason": "path_glob_match", "globs": file.globs}
            await _load(session, thread, file, {**reason, **trigger}, MODEL)


async def _load(
    session: Session, thread: Thread, file: _File, fields: Json, common: tuple[str, ...], depth: int = 0
) -> None:
    document, places = file.document, session.configuration.places
    if document.file in thread.window.instructions or not document.body.strip() or _is_excluded(session, file):
        return
    thread.window.instructions.add(document.file)
    if fields["load_reason"]:
        named = {"file_path": str(document.file), "memory_type": file.memory_type}
        await session.fire("InstructionsLoaded", named | fields, thread, common=common)
    body = _COMMENT.sub(r"\1", document.body)
    text = f"Contents of {document.file}:\n\n{body.strip()}"
    if "trigger_file_path" in fields and document.file.name == "AGENTS.md" and not depth:
        text = f"tool.call hook additional context: {text}"
    elif "trigger_file_path" in fields:
        thread.window.nested_instructions[document.file] = text
    is_new = "trigger_file_path" in fields or thread.id or not session.main.window.replies_follow_instructions
    (session.add if is_new else session.keep)(thread, text, "instructions")
    for name in _INCLUDE.findall(_CODE.sub("", document.body)) if depth < MAX_INCLUDE_DEPTH else ():
        path = places.expand(name.replace("\\ ", " "), document.file.parent)
        # A project's file may include one from outside only with the person's approval.
        is_approved = file.memory_type in ("User", "Managed") or session.fixture.workspace.holds(path)
        if is_approved and (included := read_markdown(path, places)):
            reason = {"load_reason": fields["load_reason"] and "include", "parent_file_path": str(document.file)}
            trigger = {key: value for key, value in fields.items() if key == "trigger_file_path"}
            await _load(session, thread, _File(included, file.memory_type), trigger | reason, common, depth + 1)


def _is_excluded(session: Session, file: _File) -> bool:
    """claudeMdExcludes keeps out any but a managed file (excluded-and-already-read-instructions-do-not-load)."""
    if session.is_set("CLAUDE_CODE_DISABLE_CLAUDE_MDS"):
        return True
    places, patterns = session.configuration.places, session.configuration.settings.joined("claudeMdExcludes") or []
    globs = ("//" + places.relocate(glob).lstrip("/") for pattern in patterns for glob in without_braces(pattern))
    root = places.project  # no glob here is relative
    return file.memory_type != "Managed" and any(
        path_matches(glob, file.document.file, cwd=root, project=root, home=root) for glob in globs
    )


def _standing_folders(session: Session) -> list[Path]:
    fixture = session.fixture
    above = [folder for folder in reversed(fixture.launch_folder.parents) if fixture.workspace.base in folder.parents]
    return [*above, session.configuration.places.project]


def _standing_files(session: Session) -> Iterator[_File]:
    places = session.configuration.places
    if places.managed:
        yield from _read([places.managed / "CLAUDE.md"], "Managed", places)
    if "user" in places.sources:
        yield from _read([places.user / "CLAUDE.md", *_rules(places.user)], "User", places)
    takes_agents_md = _takes_agents_md(session)
    for folder in _standing_folders(session):
        yield from _files_in(folder, places, takes_agents_md)


def _takes_agents_md(session: Session) -> bool:
    return not any(map(_has_claude_md, _standing_folders(session)))


def _has_claude_md(folder: Path) -> bool:
    return any(os.path.isfile(folder / name) for name in ("CLAUDE.md", ".claude/CLAUDE.md", "CLAUDE.local.md"))


def _files_in(folder: Path, places: Places, takes_agents_md: bool) -> Iterator[_File]:
    if "project" in places.sources:
        paths = [folder / "CLAUDE.md", folder / ".claude/CLAUDE.md", *_rules(folder / ".claude")]
        if takes_agents_md and not _has_claude_md(folder):  # agents-md-stands-in-for-claude-md
            paths += [folder / "AGENTS.md", folder / ".claude/AGENTS.md"]
        yield from _read(paths, "Project", places)
    if "local" in places.sources:
        yield from _read([folder / "CLAUDE.local.md"], "Local", places)


def _rules(folder: Path) -> list[Path]:
    return sorted((folder / "rules").rglob("*.md"))


def _read(paths: list[Path], memory_type: str, places: Places) -> Iterator[_File]:
    return (_File(document, memory_type) for path in paths if (document := read_markdown(path, places)))
