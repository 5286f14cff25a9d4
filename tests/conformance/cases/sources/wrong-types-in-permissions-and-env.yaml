description: What is left of a settings file with an unknown mode, a rule that is a number, or a null in env.
project: none
session: {mode: print}
files:
  .claude/settings.json:
    env: {A: null}
    hooks:
      UserPromptSubmit:
      - hooks:
        - {type: command, command: echo envnull >> "$MARKS"}
  ~/.claude/settings.json:
    permissions: {defaultMode: yolo}
    hooks:
      UserPromptSubmit:
      - hooks:
        - {type: command, command: echo mode >> "$MARKS"}
  .claude/settings.local.json:
    permissions:
      allow: [5]
    hooks:
      UserPromptSubmit:
      - hooks:
        - {type: command, command: echo rule >> "$MARKS"}
steps:
- {user: go}
