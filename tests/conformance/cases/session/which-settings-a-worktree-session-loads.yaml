description: With --worktree in print mode, which of the project's settings and instructions load.
project: none
session: {mode: print, git: true, worktree: f, permission_mode: acceptEdits}
files:
  .claude/settings.json:
    hooks:
      UserPromptSubmit:
      - hooks:
        - {type: command, command: echo project >> "$MARKS"}
  CLAUDE.md: MK_R
  .gitignore: ".claude/settings.local.json\n"
  .claude/settings.local.json:
    hooks:
      UserPromptSubmit:
      - hooks:
        - {type: command, command: echo local >> "$MARKS"}
steps:
- {user: go}
- tools:
  - Write: {file_path: '${PROJECT}/n.txt', content: x}
- {claude: Ok.}
