"""Reads a project into a plan, copying nothing, so that a folder too big is refused at once."""

import stat

from simulator.workspace.dependencies import is_installed, plan_installed
from simulator.workspace.disk import quick_listing
from simulator.workspace.plan import Folder, Plan
from simulator.workspace.repository import plan_repositories


def survey(plan: Plan, source: str) -> None:
    """Plan the copy of `source`, which is the plan's original or a folder inside it."""
    checkouts = {plan.original}
    pending = [(source, plan.folder(plan.copy).descend(source.removeprefix(plan.original)))]
    while pending:
        parent, folder = pending.pop()
        with quick_listing(parent) as entries:
            children = {entry.name: entry for entry in entries}
            if parent != source and is_installed(parent, children):
                plan_installed(plan, parent, folder)
                continue
            if children.pop(".git", None):
                checkouts.add(parent)
            for name, child in children.items():
                path = f"{parent}/{name}"
                try:
                    status = child.stat(follow_symlinks=False)
                    # Sockets, pipes and devices are left out: they belong to programs that serve the original.
                    if stat.S_ISREG(status.st_mode):
                        folder.entries[name] = plan.file(path, status)
                    elif stat.S_ISLNK(status.st_mode):
                        folder.entries[name] = plan.link(path)
                    elif stat.S_ISDIR(status.st_mode) and path != plan.base:  # TMPDIR may be in the project.
                        inner = folder.entries[name] = Folder(status.st_mode & 0o777 | 0o700)
                        pending.append((path, inner))
                except (FileNotFoundError, PermissionError):
                    continue
    plan_repositories(plan, sorted(checkouts))
