"""The workspace as Claude Code's side sees it: the copy lies at the project's own path, and nothing is under /tmp.

The simulation works in a temporary folder, as in any run. Were both there, a rule or a hook that depends on the
project's path would go wrong on both sides, and they would agree.
"""

import os
import re
from pathlib import Path

from simulator.session.context.transcript import folder_name
from simulator.workspace.git import hook_variables
from simulator.workspace.project import find_checkout
from simulator.workspace.workspace import Workspace

_BASE = Path("/hooksim-run")


class InPlace(Workspace):
    """It is another name for a workspace, and is of use only inside the seal."""

    def __init__(self, workspace: Workspace) -> None:
        vars(self).update(vars(workspace))
        self._true_root = workspace.root
        self.mounts = {_BASE: workspace.base}  # each folder, by the name that it has here
        self.base, self.git_env = _BASE, hook_variables(_BASE)
        self.root, self.home, self.state = (
            _BASE / folder.relative_to(workspace.base) for folder in (workspace.root, workspace.home, workspace.state)
        )
        # A folder that was copied without the repository around it must not be seen to lie in that.
        if workspace.source and (pair := workspace.stands_for) and find_checkout(pair[0]) == pair[0]:
            self.root, self.mounts[pair[0]] = workspace.source, pair[1]

    def with_true_paths(self, text: str) -> str:
        """For JSON that was written in the seal. Each path is given as the workspace itself has it."""
        names = {str(name): str(folder) for name, folder in self.mounts.items()}
        whole_path = rf"(?:(?<![\w.~-])|(?<=\\[nt]))(?:{'|'.join(map(re.escape, names))})(?![\w-]|\.\w)"
        text = re.sub(whole_path, lambda found: names[found[0]], text)
        return text.replace(f"/{folder_name(self.root)}", f"/{folder_name(self._true_root)}")

    def _destination(self, path: Path) -> Path | None:
        if "\0" not in str(path):
            path, true_base = Path(os.path.realpath(path)), self.mounts[_BASE]
            for name, folder in (*self.mounts.items(), (true_base, true_base)):
                if path.is_relative_to(name):
                    return super()._destination(_BASE / folder.relative_to(true_base) / path.relative_to(name))
        return None
