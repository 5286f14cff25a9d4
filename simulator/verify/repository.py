"""Git must work in the seal as it does in a run. If it broke on both sides, they would agree."""

import os
import shutil
from pathlib import Path

from simulator.common.errors import InputError
from simulator.common.wording import one_line
from simulator.workspace.workspace import Workspace

_TRIAL = ("ls-tree", "HEAD")


def lent_objects(workspace: Workspace) -> set[Path]:
    """The stores that the project's repositories borrow from, as after `git clone --shared` or `--reference`."""
    found: set[Path] = set()
    pending = [Path(store) for store in workspace.object_stores]
    while pending:
        store = pending.pop()
        alternates = store / "info/alternates"
        for line in alternates.read_bytes().splitlines() if os.path.isfile(alternates) else ():
            lender = store / os.fsdecode(line)
            # The file is the project's, and must not bring just any folder into the seal.
            if line and os.path.isdir(lender / "pack") and lender.resolve() not in map(Path.resolve, found):
                found.add(lender)
                pending.append(lender)
    return found


def has_working_git(workspace: Workspace) -> bool:
    return bool(workspace.object_stores and shutil.which("git")) and not workspace.git(*_TRIAL).returncode


def require_working_git(workspace: Workspace) -> None:
    if (done := workspace.git(*_TRIAL)).returncode:
        cause = f"git reads this repository in a run, but not in verify's sandbox ({one_line(done.stderr, 300)})"
        raise InputError(f"{cause}. Verify a plain clone of it", workspace.source)
