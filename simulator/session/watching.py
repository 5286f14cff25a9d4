"""FileChanged and ConfigChange, whoever made the change: a tool, a hook, a step or a hand."""

import asyncio
import os
from collections.abc import Awaitable
from pathlib import Path

from simulator.configuration.configuration import load_configuration
from simulator.configuration.definitions import definition_folders
from simulator.configuration.settings import settings_paths
from simulator.hooks.outcome import Outcome
from simulator.session.state import Session

MAX_ROUNDS = 10
_MARKDOWN = ("commands/**/*.md", "agents/**/*.md", "skills/*/*.md")  # a skill may hold whole packages further down
_CHANGE_SOURCES = {"user": "user_settings", "project": "project_settings", "local": "local_settings"}


def start_watching(session: Session) -> None:
    session.process.watched.settings.watch(_settings_files(session))
    session.process.watched.skills.watch(_skill_files(session))
    rewatch(session)


def rewatch(session: Session, outcome: Outcome | None = None) -> None:
    """It watches the names in FileChanged's matchers, in the working folder, and the latest `watchPaths`
    (file-changed-matcher-is-the-watch-list, file-changed-matcher-follows-cd, watch-paths-are-replaced-on-cd)."""
    watched = session.process.watched
    if outcome and "watchPaths" in outcome.fields:
        watched.from_hooks = outcome.fields["watchPaths"]
    matchers = (hook.matcher or "" for hook in session.dispatcher.candidates("FileChanged") if not hook.off)
    names = [name.strip() for matcher in matchers for name in matcher.split("|") if name.strip()]
    names += session.fixture.scenario.written_paths() if session.recorder.driver.insists_on("FileChanged") else []
    watched.files.watch(os.path.join(session.main.cwd, name) for name in (*names, *watched.from_hooks))


async def look_for_changes(session: Session, thoroughly: bool = True) -> None:
    """Between the calls of a turn, it does not search for new files."""
    watched = session.process.watched
    if thoroughly:
        watched.settings.expect(_settings_files(session))
        watched.skills.expect(_skill_files(session))
    for _ in range(MAX_ROUNDS):
        settings, files = watched.settings.changes(), watched.files.changes()
        skills = watched.skills.changes() if thoroughly else []
        if not (settings or files or skills):
            return
        for path, _change in settings:
            await _settings_changed(session, Path(path))
        for path, _change in skills:
            if not (await session.fire("ConfigChange", {"source": "skills", "file_path": path})).blocked:
                reload(session)
        for path, change in files:
            rewatch(session, await session.fire("FileChanged", {"file_path": path, "event": change}))
    for stamps in (watched.settings, watched.files, watched.skills):
        stamps.changes()
    session.warn(
        f"Hooks set one another off {MAX_ROUNDS} times by changing a watched file. Claude Code would go on for ever."
    )


def reload(session: Session) -> None:
    session.configure(load_configuration(session.configuration.places, session.process.held_settings))
    rewatch(session)


async def _settings_changed(session: Session, path: Path) -> None:
    """If a hook blocks the change, the file's old settings stay in force (config-change-block-keeps-the-old-hooks)."""
    source = _settings_files(session).get(str(path), "policy_settings")
    fields = {"source": source, "file_path": str(path)}
    cannot_block = "A change to managed settings cannot be blocked" if source == "policy_settings" else ""
    if (await session.fire("ConfigChange", fields, cannot_block=cannot_block)).blocked:
        old = (file for file in session.configuration.settings.files if file.file == path)
        session.process.held_settings[path] = next(old, None)
    else:
        session.process.held_settings.pop(path, None)
        reload(session)


def _settings_files(session: Session) -> dict[str, str]:
    paths = settings_paths(session.configuration.places)
    return {str(path): _CHANGE_SOURCES.get(source, "policy_settings") for source, path in paths if source != "flag"}


def _skill_files(session: Session) -> list[str]:
    """Any Markdown of a skill, command or agent counts (config-change-reports-any-markdown-of-skills-and-agents)."""
    folders = (folder for folder, _ in definition_folders(session.configuration.places))
    return [str(file) for folder in folders for pattern in _MARKDOWN for file in sorted(folder.glob(pattern))]


async def while_watching(session: Session, waiting: Awaitable[None]) -> None:
    """While the session waits for a person, a change by hand is taken up as it happens."""
    watched = session.process.watched
    outside = {os.path.dirname(path) for path in (*watched.files.paths, *watched.settings.paths)}
    folders = {str(session.fixture.workspace.root), *outside}
    done, task = asyncio.Event(), asyncio.ensure_future(waiting)
    task.add_done_callback(lambda _: done.set())
    try:
        await asyncio.wait([task], timeout=0.05)  # the screen is painted first: the import takes two frames
        if not task.done():
            await look_for_changes(session)
        from watchfiles import awatch

        existing = [folder for folder in folders if os.path.isdir(folder)]
        async for _ in awatch(
            *existing, watch_filter=None, step=10, recursive=False, stop_event=done, ignore_permission_denied=True
        ):
            await look_for_changes(session)
        await task
    finally:
        task.cancel()
