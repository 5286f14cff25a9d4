description: In a worktree, an edit of the main checkout is refused, and ExitWorktree guards uncommitted work.
project: none
session: {mode: print, git: true, permission_mode: acceptEdits}
steps:
- {user: go}
- tools:
  - EnterWorktree: {name: f}
- tools:
  - Write: {file_path: '${PROJECT}/.claude/worktrees/f/n.txt', content: x}
- tools:
  - Write: {file_path: '${PROJECT}/top.txt', content: x}
- tools:
  - ExitWorktree: {action: remove}
- tools:
  - ExitWorktree: {action: remove, discard_changes: true}
- tools:
  - ExitWorktree: {action: keep}
- {claude: Ok.}
