"""What reaches Claude with no call of its own: files that a text mentions, and a file's instructions and skills."""

import re
from pathlib import Path

from simulator.permissions.bash.reading import files_shown
from simulator.permissions.shell import split
from simulator.session.calls.actions.files import read_file
from simulator.session.calls.tool_call import ToolCall
from simulator.session.context import instructions
from simulator.session.context.skill_discovery import discover_skills
from simulator.session.state import Session
from simulator.session.thread import Thread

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


async def attach_after(call: ToolCall) -> None:
    if call.ran and call.tool.name in _FILE_TOOLS:
        discover_skills(call.session, call.path)
    if call.is_error:
        return
    for skill in (entry for entry in call.context if entry.form == "skill"):
        await attach_mentions(call.session, call.thread, skill.text)
    for path in _files_seen(call):
        await instructions.load_for(call.session, call.thread, path, by_read=call.tool.name == "Read")


def _files_seen(call: ToolCall) -> list[Path]:
    """Those that it read or changed, or showed with a plain shell command
    (edits-and-plain-shell-reads-load-nested-instructions)."""
    if call.tool.name in _FILE_TOOLS:
        return [call.path]
    names = files_shown(split(call.input["command"])) if call.tool.name == "Bash" else []
    paths = (call.session.configuration.places.expand(name, call.thread.cwd) for name in names)
    return [path for path in paths if read_file(call.session, path) is not None]
