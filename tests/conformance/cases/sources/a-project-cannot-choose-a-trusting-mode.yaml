description: A project's defaultMode of bypassPermissions does not count, and its effortLevel does.
project: none
session: {mode: print}
files:
  .claude/settings.json:
    permissions: {defaultMode: bypassPermissions}
    effortLevel: low
    hooks:
      UserPromptSubmit:
      - hooks:
        - {type: command, command: echo x >> "$MARKS"}
steps:
- {user: go}
