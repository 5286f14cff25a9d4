"""Glob and Grep, which see only what Claude may read."""

import os
from pathlib import Path

from simulator.permissions.judge import path_of
from simulator.session.actions.files import is_readable
from simulator.session.actions.registry import action
from simulator.session.use import Use
from simulator.tools import search
from simulator.tools.files import Impossible
from simulator.tools.results import Result


@action("Glob", "Grep")
async def find(use: Use) -> Result:
    session = use.session
    policy = session.policy(use.thread)
    folder = path_of(policy, use.input)
    if use.call.recorded is not None:
        return Result(use.call.recorded, use.call.output)
    if not is_readable(session, folder) or not os.path.exists(folder):
        raise Impossible(f"{folder} does not exist in the workspace.")

    def may_read(path: Path) -> bool:
        return is_readable(session, path) and not policy.find_for_path("deny", "Read", path)

    if use.tool.name == "Glob":
        return Result(search.glob(use.input, folder, use.thread.cwd, may_read))
    return Result(search.grep(use.input, folder, use.thread.cwd, may_read, _ignored_in(use, folder)))


def _ignored_in(use: Use, folder: Path) -> set[Path]:
    """Grep passes over what git ignores, unless that is where it is told to look."""
    workspace = use.session.stage.workspace
    if not (folder.is_dir() and workspace.holds(folder)):
        return set()
    listed = workspace.git("ls-files", "-z", "--others", "--ignored", "--exclude-standard", "--directory", cwd=folder)
    return {folder / name for name in listed.stdout.split("\0")} - {folder}
