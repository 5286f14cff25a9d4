description: >-
  The session stays in a worktree through compaction and /clear. A new session starts in the project.
project: none
session: {mode: print, git: true}
files: {a.txt: a}
steps:
  - {user: Set up for compact}
  - tools: [{EnterWorktree: {name: before-compact}}]
  - {claude: Ready.}
  - {user: /compact}
  - {user: Look after compact}
  - tools: [{ExitWorktree: {action: keep}}]
  - {claude: Seen.}
  - {user: Set up for clear}
  - tools: [{EnterWorktree: {name: before-clear}}]
  - {claude: Ready.}
  - {user: /clear}
  - {user: Look after clear}
  - tools: [{ExitWorktree: {action: keep}}]
  - {claude: Seen.}
  - {user: Set up for new}
  - tools: [{EnterWorktree: {name: before-new}}]
  - {claude: Ready.}
  - {restart: new}
  - {user: Look after new}
  - tools: [{ExitWorktree: {action: keep}}]
  - {claude: Seen.}
