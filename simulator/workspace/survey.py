"""Reads a project into a plan, copying nothing, so that a folder too big is refused at once."""

import stat
from contextlib import suppress

from simulator.workspace.dependencies import is_installed, plan_installed
from simulator.workspace.plan import Folder, Plan, listing
from simulator.workspace.repository import plan_repositories


def survey(plan: Plan, source: str) -> None:
    """Plan the copy of `source`, which is the plan's original or a folder inside it."""
    checkouts = {plan.original}
    pending = [(source, plan.folder(plan.copy).descend(source.removeprefix(plan.original)))]
    while pending:
        path, folder = pending.pop()
        children = listing(path)
        if path != source and is_installed(path, {child.name for child in children}):
            plan_installed(plan, path, folder)
            continue
        entries = folder.entries
        for child in children:
            if child.name == ".git":
                checkouts.add(path)
                continue
            try:
                status = child.stat(follow_symlinks=False)
            except (FileNotFoundError, PermissionError):
                continue
            # Sockets, pipes and devices are left out: they belong to programs that serve the original.
            if stat.S_ISREG(status.st_mode):
                entries[child.name] = plan.file(child.path, status)
            elif stat.S_ISLNK(status.st_mode):
                with suppress(FileNotFoundError):
                    entries[child.name] = plan.link(child.path)
            elif stat.S_ISDIR(status.st_mode) and child.path != plan.base:  # TMPDIR may be in the project.
                inner = entries[child.name] = Folder(stat.S_IMODE(status.st_mode) & 0o777 | 0o700)
                pending.append((child.path, inner))
    plan_repositories(plan, sorted(checkouts))
