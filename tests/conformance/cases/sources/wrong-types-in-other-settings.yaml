description: What is left of a settings file whose model, statusLine or env has the wrong type.
project: none
session: {mode: print}
files:
  .claude/settings.json:
    env: [A]
    hooks:
      UserPromptSubmit:
      - hooks:
        - {type: command, command: echo envlist >> "$MARKS"}
  ~/.claude/settings.json:
    model: 5
    hooks:
      UserPromptSubmit:
      - hooks:
        - {type: command, command: echo model >> "$MARKS"}
  .claude/settings.local.json:
    statusLine: x
    hooks:
      UserPromptSubmit:
      - hooks:
        - {type: command, command: echo status >> "$MARKS"}
steps:
- {user: go}
