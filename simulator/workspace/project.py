"""Which folder is the project, and which repository it lies in."""

import os
from contextlib import suppress
from pathlib import Path

REFTABLE_BRANCH = ".invalid"  # what HEAD names where a reftable holds the real one, which only git can read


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


def _main_checkout(checkout: Path) -> Path:
    """That of the repository which a linked worktree belongs to; any other checkout is its own."""
    with suppress(OSError, ValueError):
        git_dir = checkout / (checkout / ".git").read_text("utf-8").removeprefix("gitdir:").strip()
        common = (git_dir / (git_dir / "commondir").read_text("utf-8").strip()).resolve()
        return common.parent if common.name == ".git" else checkout
    return checkout


def repository_of(folder: Path) -> Path | None:
    """The top of the main checkout. As in Claude Code, a repository that is the home does not count."""
    top = find_checkout(folder)
    return _main_checkout(top) if os.path.exists(top / ".git") and not holds_home(top) else None


def folders_up_to(top: Path, folder: Path) -> tuple[Path, ...]:
    """Those above `folder`, the nearest first."""
    return tuple(parent for parent in folder.parents if parent.is_relative_to(top) and not holds_home(parent))


def holds_home(folder: Path) -> bool:
    return Path.home().resolve().is_relative_to(folder)


def branch_of(folder: Path) -> str | None:
    """Read from HEAD, because starting git for each step would cost more than the step."""
    for parent in (folder, *folder.parents):
        git_dir = os.path.join(parent, ".git")
        with suppress(OSError, ValueError):
            if os.path.isfile(git_dir):
                git_dir = os.path.join(parent, Path(git_dir).read_text("utf-8").removeprefix("gitdir:").strip())
            if os.path.isfile(head := os.path.join(git_dir, "HEAD")):
                name = Path(head).read_text("utf-8", errors="replace").strip()
                return name.removeprefix("ref: refs/heads/") if name.startswith("ref:") else name[:7]
    return None
