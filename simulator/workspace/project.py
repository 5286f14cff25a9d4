"""Which folder is the project, and which repository it lies in."""

import os
from contextlib import suppress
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


def branch_of(folder: Path) -> str | None:
    """Read from HEAD, because starting git for each step would cost more than the step."""
    for parent in (folder, *folder.parents):
        git_dir = os.path.join(parent, ".git")
        with suppress(OSError, ValueError):
            if os.path.isfile(git_dir):
                git_dir = os.path.join(parent, Path(git_dir).read_text().removeprefix("gitdir:").strip())
            if os.path.isfile(head := os.path.join(git_dir, "HEAD")):
                name = Path(head).read_text(errors="replace").strip()
                return name.removeprefix("ref: refs/heads/") if name.startswith("ref:") else name[:7]
    return None
