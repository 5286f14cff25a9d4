"""Reads a project into a plan, copying nothing, so that a folder too big is refused at once."""

import os
import stat
from collections import deque
from contextlib import suppress

from simulator.workspace.disk import listing, quick_listing
from simulator.workspace.installed import is_cargos, is_installed, is_intermediate, is_shelf, may_name_the_project
from simulator.workspace.plan import Copy, Folder, Link, Plan, stamp_of
from simulator.workspace.repository import plan_repositories

MAX_SEARCHED = 4000  # entries, for what an overlay needs corrected


def plan_copy(plan: Plan, source: str) -> Plan:
    """Plan the copy of `source`, which is the plan's original or a folder inside it."""
    checkouts = {plan.original}
    # With each folder, the installed one that it lies in.
    pending = [(source, plan.folder(plan.copy).descend(source.removeprefix(plan.original)), "")]
    while pending:
        parent, folder, installed = pending.pop()
        with quick_listing(parent) as entries:
            children = {entry.name: entry for entry in entries}
            if parent != source and not installed and is_installed(parent, children):
                installed = parent
                folder.like = "" if is_cargos(parent) else parent
            if children.pop(".git", None):
                checkouts.add(parent)
            for name, child in children.items():
                path = f"{parent}/{name}"
                with suppress(FileNotFoundError, PermissionError):
                    status = child.stat(follow_symlinks=False)
                    # Sockets, pipes and devices are left out: they belong to programs that serve the original.
                    if stat.S_ISREG(status.st_mode) and installed:  # hooks need these, so they count against no limit
                        is_edited = may_name_the_project(path[len(installed) + 1 :], status.st_size)
                        folder.entries[name] = Copy(path, stamp_of(status), plan.relocate if is_edited else None)
                    elif stat.S_ISREG(status.st_mode):
                        folder.entries[name] = plan.file(path, status)
                    elif stat.S_ISLNK(status.st_mode):
                        folder.entries[name] = plan.link(path)
                    elif stat.S_ISDIR(status.st_mode) and not is_intermediate(installed, name):
                        if path == plan.base:  # TMPDIR may be in the project.
                            continue
                        inner = folder.entries[name] = Folder(status.st_mode & 0o777 | 0o700)
                        pending.append((path, inner, installed))
    plan_repositories(plan, sorted(checkouts))
    return plan


def plan_corrections(plan: Plan) -> None:
    """Plan what must differ from the original in an overlay of it: links and scripts that depend on where it lies.

    The search is bounded, so that no cost grows with the repository. It takes the nearest first, and `.claude` at once.
    """
    searched, pending = 0, deque([(plan.original, "")])
    while pending and searched < MAX_SEARCHED:
        parent, installed = pending.popleft()
        children = {entry.name: entry for entry in listing(parent)}
        searched += len(children)
        if parent != plan.original and not installed and is_installed(parent, children):
            installed = parent
        for name, child in children.items():
            inside = child.path[len(installed) + 1 :]
            with suppress(OSError):
                if child.is_symlink():
                    if (link := plan.link(child.path)) != Link(os.readlink(child.path)):
                        plan.folder(f"{plan.counterpart(parent)}").entries[name] = link
                elif not child.is_dir():
                    if installed and may_name_the_project(inside, child.stat().st_size):
                        _correct_file(plan, child)
                elif is_shelf(inside) if installed else "/.claude" in child.path.removeprefix(plan.original):
                    pending.appendleft((child.path, installed))
                elif not installed and name != ".git":
                    pending.append((child.path, ""))
    if not os.path.isdir(f"{plan.original}/.git") or os.path.islink(f"{plan.original}/.git"):
        plan_repositories(plan, [plan.original])  # its state lies elsewhere, out of the overlay's reach


def _correct_file(plan: Plan, file: os.DirEntry[str]) -> None:
    with open(file.path, "rb") as stream:
        content = stream.read()
    if plan.relocate(content) != content:
        folder = plan.folder(f"{plan.counterpart(os.path.dirname(file.path))}")
        folder.entries[file.name] = Copy(file.path, stamp_of(file.stat()), plan.relocate)
