description: ExitWorktree asks before it removes a worktree that a hook made, even in acceptEdits.
project: none
session: {mode: print, git: true, permission_mode: acceptEdits}
files:
  .claude/settings.json:
    hooks:
      WorktreeCreate:
      - hooks:
        - {type: command, command: ./mk.sh}
      WorktreeRemove:
      - hooks:
        - {type: command, command: echo removed >> "$MARKS"}
  mk.sh: |
    #!/bin/sh
    git worktree add -q trees/f >&2; echo "$PWD/trees/f"
steps:
- {user: go}
- tools:
  - EnterWorktree: {name: f}
- tools:
  - Write: {file_path: '${PROJECT}/trees/f/n.txt', content: x}
- tools:
  - ExitWorktree: {action: remove, discard_changes: true}
- {claude: Ok.}
