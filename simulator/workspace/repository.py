"""Gives each repository in the copy its own git state, without running git.

Refs, HEAD, the index and the configuration are copied. Objects never change, so they are borrowed as alternates.
Linked worktrees and submodules keep their shape, because hooks ask git which of these they are in.
"""

import os
import re
from contextlib import suppress
from functools import partial

from simulator.workspace.disk import listing
from simulator.workspace.git import NO_PUSH
from simulator.workspace.plan import Folder, Plan, Text
from simulator.workspace.project import follow_pointer

# Bulk storage, and the state of other checkouts: those in the copy are planned when they are met.
_LEFT_OUT = {"objects", "lfs", "annex", "worktrees", "modules", "gc.pid"}

_SETTINGS = {
    # Copies keep size and mtime, so the index stays fresh if git compares nothing else.
    "core.checkStat": "minimal",
    "core.trustCtime": "false",
    # These start daemons that would outlive the workspace.
    "core.fsmonitor": "false",
    "gc.auto": "0",
    "maintenance.auto": "false",
    **NO_PUSH,
}


def plan_repositories(plan: Plan, checkouts: list[str]) -> None:
    planned: set[str] = set()
    for checkout in checkouts:
        private = _git_folder(checkout)
        if private is None:
            continue
        common = follow_pointer(private, "commondir") or private
        marker = f"{plan.counterpart(checkout)}/.git"
        if common not in planned:
            planned.add(common)
            folder = _plan_state(plan, common)
            # Contained hooks find the copy where the original was, so for them the objects are shown in a second place.
            second_place = plan.object_stores[f"{common}/objects"] = f"{plan.base}/objects/{len(planned)}"
            plan.folder(second_place)
            folder.descend("objects/pack")
            folder.descend("objects/info").entries["alternates"] = _line(f"{common}/objects\n{second_place}")
        if private != common:
            folder = _plan_state(plan, private)
            folder.entries["commondir"] = _line(_place(plan, common))
            folder.entries["gitdir"] = _line(marker)
        if _place(plan, private) != marker:
            plan.folder(os.path.dirname(marker)).entries[".git"] = _line(f"gitdir: {_place(plan, private)}")


def _git_folder(checkout: str) -> str | None:
    folder = follow_pointer(checkout, ".git") or os.path.realpath(f"{checkout}/.git")
    return folder if os.path.isfile(f"{folder}/HEAD") else None


def _place(plan: Plan, git_folder: str) -> str:
    return plan.counterpart(git_folder) or f"{plan.base}/git{git_folder}"


def _plan_state(plan: Plan, git_folder: str) -> Folder:
    top = plan.folder(_place(plan, git_folder))
    top.entries.clear()
    pending = [(git_folder, top)]
    while pending:
        path, folder = pending.pop()
        for child in listing(path):
            if child.name.endswith(".lock") or (folder is top and child.name in _LEFT_OUT):
                continue
            # Links are followed, or state would be shared through them. A linked git hook is only a script.
            with suppress(OSError):
                if child.is_symlink() and path == f"{git_folder}/hooks":
                    folder.entries[child.name] = plan.link(child.path)
                elif child.is_dir():
                    pending.append((child.path, folder.descend(child.name)))
                elif child.is_file():
                    is_config = folder is top and child.name in ("config", "config.worktree")
                    edit = partial(_detach, plan) if is_config else None
                    folder.entries[child.name] = plan.file(child.path, child.stat(), edit)
    return top


def _detach(plan: Plan, config: bytes) -> bytes:
    """`core.worktree` would aim every git command at the original's files, and `core.hooksPath` at its hooks."""
    config = re.sub(rb"(?im)^([ \t]*(?:\[core\])?)[ \t]*worktree[ \t]*=.*$", rb"\1", config)
    config = re.sub(rb"(?i)hooksPath[ \t]*=.*", lambda found: plan.relocate(found[0]), config)
    for key, value in _SETTINGS.items():
        section, name = key.split(".")
        config += f"\n[{section}]\n\t{name} = {value}".encode()
    return config + b"\n"


def _line(text: str) -> Text:
    return Text(os.fsencode(text) + b"\n")
