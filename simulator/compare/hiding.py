"""Keeps the swap of files from a hook's `git status`, which would otherwise tell the two sides apart."""

import os
import re
from collections.abc import Sequence
from contextlib import suppress

from simulator.configuration.document import read_text
from simulator.workspace.workspace import Outside, Workspace


def hide_from_git(workspace: Workspace, paths: Sequence[str]) -> None:
    """Git then takes these files for unchanged. Do it on both sides, since either may have uncommitted changes."""
    if not paths:
        return
    found = workspace.git("rev-parse", "--show-prefix", "--git-path", "info/exclude")
    if found.returncode:
        return
    prefix, excludes = found.stdout.split("\n")[:2]
    tracked = workspace.git("ls-files", "-z", "--", *(f":(literal){path}" for path in paths)).stdout
    workspace.git("update-index", "--skip-worktree", "-z", "--stdin", stdin=tracked)
    patterns = (re.sub(r"[*?[\\ ]", r"\\\g<0>", os.path.normpath(f"/{prefix}{path}")) for path in paths)
    file = workspace.root / excludes
    with suppress(Outside):
        workspace.write(file, "\n".join([read_text(file) or "", *patterns, ""]))
