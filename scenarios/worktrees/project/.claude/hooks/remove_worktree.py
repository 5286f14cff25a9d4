"""WorktreeRemove: commits any unfinished work to the worktree's branch, and then removes the folder."""

import json
import os
import subprocess
import sys


def git(folder: str, *words: str) -> str:
    done = subprocess.run(["git", "-C", folder, *words], stdout=subprocess.PIPE, text=True)
    if done.returncode:
        sys.exit(2)  # The worktree stays, and its work with it.
    return done.stdout


worktree = json.load(sys.stdin)["worktree_path"]
if git(worktree, "status", "--porcelain"):
    git(worktree, "add", "--all")
    git(worktree, "commit", "--message", "Keep unfinished work")
git(os.environ["CLAUDE_PROJECT_DIR"], "worktree", "remove", worktree)
