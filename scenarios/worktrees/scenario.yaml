name: Worktrees that are ready, and lose nothing
description: A new worktree gets the team's branch name and your local files. Removing it keeps unfinished work.
project: project
standalone: true

files:
  .gitignore: |
    config.local.json
  config.local.json: |
    {"port": 8080}

session:
  permission_mode: acceptEdits
  git: true

steps:
  - user: Try the new cache in a worktree
    caption: A bare worktree lacks all that git ignores, so the app will not start there. A hook can make a better one.
  - tools:
      - EnterWorktree: {name: cache}
        caption: The hook takes git's place. It names the branch, and copies the local configuration across.
        expect:
          fired: create_worktree.py
          files:
            .claude/worktrees/cache/config.local.json: {contains: "8080"}
  - tools:
      - Bash: git branch --show-current
        output: claude/cache
  - tools:
      - Write: {file_path: "${PROJECT}/.claude/worktrees/cache/cache_trial.py", content: "SIZE = 128\n"}
        caption: The experiment stays out of your own checkout.
        expect: {files: {cache_trial.py: null}}
  - claude: The cache made no difference.

  - user: Throw it away, then
  - tools:
      - ExitWorktree: {action: remove, discard_changes: true}
        caption: The folder goes. First the hook commits what was in it, in case we change our minds.
        expect:
          fired: remove_worktree.py
          files:
            .claude/worktrees/cache/cache_trial.py: null
            .git/logs/refs/heads/claude/cache: {contains: Keep unfinished work}
  - claude: The worktree is gone. Its work is on the branch claude/cache.
