"""Folders beside the project, which a hook may reach as in ../shared/guard.py."""

import os
import re

from simulator.sandbox.policy import SandboxPolicy

_RELATIVE_PATH = re.compile(r"\.\./(([\w.-]+)[\w./-]*)")


def link_neighbours(policy: SandboxPolicy, hooks_text: str) -> None:
    """Only for a file that exists: a place for new things, such as ../worktrees, is better made in the workspace."""
    if not policy.workspace.stands_for:
        return
    original, copy = policy.workspace.stands_for
    for path, name in set(_RELATIVE_PATH.findall(hooks_text)):
        link = copy.parent / name
        if os.path.isfile(original.parent / path) and not os.path.lexists(link):
            real = (original.parent / name).resolve()
            could_change = policy.temporary.intersection(real.parents) and policy.homes.isdisjoint(real.parents)
            if not could_change:
                link.symlink_to(real)
