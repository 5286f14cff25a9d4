"""WorktreeCreate: makes a worktree that is ready to work in. A hook here takes git's place, and prints the path."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

BRANCH_PREFIX = "claude/"
LOCAL_FILES = ("config.local.json", ".claude/settings.local.json")  # ignored by git, so a new worktree lacks them

project = Path(os.environ["CLAUDE_PROJECT_DIR"])
name = json.load(sys.stdin)["name"]
home = project / ".claude" / "worktrees"
worktree, branch = home / name, BRANCH_PREFIX + name

if not worktree.is_dir():
    git = ["git", "-C", str(project)]
    is_new = subprocess.run([*git, "rev-parse", "--verify", f"refs/heads/{branch}"], capture_output=True).returncode
    # Only the path may go to stdout.
    add = [*git, "worktree", "add", "--quiet", str(worktree), *["-b"] * bool(is_new), branch]
    if subprocess.run(add, stdout=sys.stderr).returncode:
        sys.exit(2)
    (home / ".gitignore").write_text("*\n")
    for local in LOCAL_FILES:
        if (project / local).is_file():
            (worktree / local).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy2(project / local, worktree / local)
print(worktree)
