"""On macOS an installed folder is cloned whole, and then put right. Here `cp` stands in for clonefile."""

import os
import subprocess
import time

from simulator.kernel import macos
from simulator.workspace.workspace import Workspace
from tests.support import contents_of, write_files


def test_a_cloned_folder_ends_as_a_copied_one_does(tmp_path, monkeypatch):
    project = tmp_path.resolve()
    files = {"node_modules/a/index.js": "1", "node_modules/a/lib/b.js": "2", ".venv/pyvenv.cfg": "", "own.txt": "3"}
    write_files(project, files | {".venv/bin/tool": f"#!{project}/.venv/bin/python"})
    (project / "node_modules/local").symlink_to(project / "own.txt")
    os.mkfifo(project / "node_modules/a/pipe")
    time.sleep(0.05)  # a file that has only just changed is not trusted to be the same
    cloned, copied = [], []

    def clone(folder, new):
        cloned.append(os.path.basename(folder))
        return subprocess.run(["cp", "-pPR", folder, new]).returncode == 0

    with Workspace.create(project) as workspace:
        expected = contents_of(workspace.root)
        for name in ("node_modules", ".venv"):
            workspace.remove_tree(workspace.root / name)
        monkeypatch.setattr(macos, "clone", clone)
        workspace.reset(copied.append)
        assert (contents_of(workspace.root), sorted(cloned), copied) == (expected, [".venv", "node_modules"], [1])
        (workspace.root / "node_modules/a/index.js").write_text("9")
        workspace.reset()
        assert (contents_of(workspace.root), len(cloned)) == (expected, 2)
