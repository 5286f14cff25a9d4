"""What reaches Claude with no call of its own: files that a text mentions, and a file's instructions and skills."""

import re
from pathlib import Path

from simulator.permissions.commands import files_shown
from simulator.permissions.shell import split
from simulator.session import instructions
from simulator.session.actions.files import read_file
from simulator.session.skill_discovery import discover_skills
from simulator.session.state import Session
from simulator.session.thread import Thread
from simulator.session.use import Use

_FILE_TOOLS = ("Read", "Write", "Edit")


async def attach_mentions(session: Session, thread: Thread, text: str) -> None:
    """No hook sees an @file, so only a Read deny rule stops it (a-command-attaches-the-files-that-it-mentions)."""
    for name in re.findall(r"(?<!\S)@(\S*[^\s.,;:!?)])", text):
        path = session.configuration.places.expand(name, thread.cwd)
        content = read_file(session, path)
        if content is not None and not session.policy(thread).find_for_path("deny", "Read", path):
            thread.window.known_files[path] = content
            session.add(thread, f"Contents of {path}:\n\n{content}", "reminder")
            discover_skills(session, path)
            await instructions.load_for(session, thread, path)


async def attach_after(use: Use) -> None:
    if use.ran and use.tool.name in _FILE_TOOLS:
        discover_skills(use.session, use.path)
    if use.is_error:
        return
    for skill in (entry for entry in use.context if entry.form == "skill"):
        await attach_mentions(use.session, use.thread, skill.text)
    for path in _files_seen(use):
        await instructions.load_for(use.session, use.thread, path, by_read=use.tool.name == "Read")


def _files_seen(use: Use) -> list[Path]:
    """edits-and-plain-shell-reads-load-nested-instructions"""
    if use.tool.name in _FILE_TOOLS:
        return [use.path]
    names = files_shown(split(use.input["command"])) if use.tool.name == "Bash" else []
    paths = (use.session.configuration.places.expand(name, use.thread.cwd) for name in names)
    return [path for path in paths if read_file(use.session, path) is not None]
