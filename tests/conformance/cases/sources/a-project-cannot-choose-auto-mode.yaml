description: A project's defaultMode of auto does not count. Beside it, files whose hooks and cleanupPeriodDays have the
  wrong type.
project: none
session: {mode: print}
files:
  .claude/settings.json:
    permissions: {defaultMode: auto}
    hooks:
      UserPromptSubmit:
      - hooks:
        - {type: command, command: echo auto >> "$MARKS"}
  ~/.claude/settings.json:
    hooks: [1]
    permissions:
      deny: [Bash(echo *)]
  .claude/settings.local.json:
    permissions: {defaultMode: bypassPermissions}
    cleanupPeriodDays: '3'
    hooks:
      UserPromptSubmit:
      - hooks:
        - {type: command, command: echo days >> "$MARKS"}
steps:
- {user: go}
- tools:
  - Bash: {command: echo a}
    output: a
