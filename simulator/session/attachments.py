"""What reaches Claude with no tool call of its own: files that a text mentions, and the instructions around a file."""

import re
from pathlib import Path

from simulator.permissions.commands import files_shown
from simulator.permissions.shell import split
from simulator.session import instructions
from simulator.session.actions.files import read_file
from simulator.session.state import Session
from simulator.session.thread import Thread
from simulator.session.use import Use


async def attach_mentions(session: Session, thread: Thread, text: str) -> None:
    """No hook sees an @file, so only a Read deny rule stops it (a-command-attaches-the-files-that-it-mentions)."""
    for name in re.findall(r"(?<!\S)@(\S*[^\s.,;:!?)])", text):
        path = session.configuration.places.expand(name, thread.cwd)
        content = read_file(session, path)
        if content is not None and not session.policy(thread).find_for_path("deny", "Read", path):
            thread.known_files[path] = content
            session.add(thread, f"Contents of {path}:\n\n{content}", "reminder")
            await instructions.load_for(session, thread, path)


async def attach_after(use: Use) -> None:
    """For a call that has succeeded."""
    for skill in (entry for entry in use.context if entry.form == "skill"):
        await attach_mentions(use.session, use.thread, skill.text)
    for path in _files_seen(use):
        await instructions.load_for(use.session, use.thread, path, by_read=use.tool.name == "Read")


def _files_seen(use: Use) -> list[Path]:
    """edits-and-plain-shell-reads-load-nested-instructions"""
    if use.tool.name in ("Read", "Write", "Edit"):
        return [use.path]
    names = files_shown(split(use.input["command"])) if use.tool.name == "Bash" else []
    paths = (use.session.configuration.places.expand(name, use.thread.cwd) for name in names)
    return [path for path in paths if read_file(use.session, path) is not None]
