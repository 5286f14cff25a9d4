"""Which folder is the project, and which repository it lies in."""

import os
from pathlib import Path


def find_project(start: Path) -> Path:
    """The nearest folder at or above `start` that has `.claude/` or `.git`, or else `start`."""
    start = start.resolve()
    for folder in (start, *start.parents):
        # ~/.claude holds the user's settings and ~/.git their dotfiles: neither makes a project.
        if not holds_home(folder) and (os.path.isdir(folder / ".claude") or os.path.exists(folder / ".git")):
            return folder
    return start


def find_checkout(project: Path) -> Path:
    """The top of the git work tree that `project` is part of, or else `project`."""
    return next((folder for folder in (project, *project.parents) if os.path.exists(folder / ".git")), project)


def holds_home(folder: Path) -> bool:
    return Path.home().resolve().is_relative_to(folder)
