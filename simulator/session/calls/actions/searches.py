"""Glob and Grep, which see only what Claude may read."""

import os
from pathlib import Path

from simulator.permissions.judge import path_of
from simulator.session.calls.actions.files import is_readable
from simulator.session.calls.actions.registry import action
from simulator.session.calls.tool_call import ToolCall
from simulator.tools import search
from simulator.tools.files import Impossible
from simulator.tools.results import Result


@action("Glob", "Grep")
async def find(call: ToolCall) -> Result:
    session = call.session
    policy = session.policy(call.thread)
    folder = path_of(policy, call.input)
    if call.scripted.recorded is not None:
        return Result(call.scripted.recorded, call.scripted.output)
    if not is_readable(session, folder) or not os.path.exists(folder):
        raise Impossible(f"{folder} does not exist in the workspace.")

    def may_read(path: Path) -> bool:
        return is_readable(session, path) and not policy.find_for_path("deny", "Read", path)

    if call.tool.name == "Glob":
        return Result(search.glob(call.input, folder, call.thread.cwd, may_read))
    return Result(search.grep(call.input, folder, call.thread.cwd, may_read, _ignored_in(call, folder)))


def _ignored_in(call: ToolCall, folder: Path) -> set[Path]:
    """Grep passes over what git ignores, unless that is where it is told to look."""
    workspace = call.session.fixture.workspace
    if not (folder.is_dir() and workspace.holds(folder)):
        return set()
    listed = workspace.git("ls-files", "-z", "--others", "--ignored", "--exclude-standard", "--directory", cwd=folder)
    return {folder / name for name in listed.stdout.split("\0")} - {folder}
