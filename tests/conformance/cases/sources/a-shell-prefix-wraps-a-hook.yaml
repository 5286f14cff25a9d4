description: CLAUDE_CODE_SHELL_PREFIX gets a shell hook as its one argument. A hook with args is started as it is.
project: none
session: {mode: print}
files:
  .claude/settings.json:
    hooks:
      Stop:
      - hooks:
        - {type: command, command: echo shell-form >> "$MARKS"}
      - hooks:
        - type: command
          command: sh
          args: [-c, echo exec-form >> "$MARKS"]
    env: {CLAUDE_CODE_SHELL_PREFIX: '${PROJECT}/wrap.sh'}
  wrap.sh: |
    #!/bin/sh
    case "$1" in *shell-form*|*exec-form*) echo "wrapped $#" >> "$MARKS";; esac
    exec sh -c "$1"
steps:
- {user: go}
- {claude: a}
