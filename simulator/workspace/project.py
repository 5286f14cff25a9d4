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


def follow_pointer(folder: Path | str, name: str) -> str | None:
    """The folder that one of git's pointer files names."""
    pointer = f"{folder}/{name}"
    with suppress(OSError, ValueError):
        if os.path.isfile(pointer):
            target = os.fsdecode(Path(pointer).read_bytes().partition(b"\n")[0]).removeprefix("gitdir:").strip()
            return os.path.realpath(os.path.join(folder, target))
    return None


def _main_checkout(checkout: Path) -> Path:
    """That of the repository which a linked worktree belongs to; any other checkout is its own."""
    private = follow_pointer(checkout, ".git")
    common = private and follow_pointer(private, "commondir")
    return Path(common).parent if common and Path(common).name == ".git" else checkout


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
        git_dir = follow_pointer(parent, ".git") or os.path.join(parent, ".git")
        with suppress(OSError, ValueError):
            if os.path.isfile(head := os.path.join(git_dir, "HEAD")):
                name = Path(head).read_text("utf-8", errors="replace").strip()
                return name.removeprefix("ref: refs/heads/") if name.startswith("ref:") else name[:7]
    return None
