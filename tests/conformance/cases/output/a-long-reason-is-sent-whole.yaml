description: What reaches Claude of a reason that is longer than the cap on context.
project: none
session: {mode: print}
files:
  .claude/settings.json:
    hooks:
      Stop:
      - hooks:
        - {type: command, command: ./big.sh}
      PostToolUse:
      - hooks:
        - {type: command, command: ./big.sh}
  big.sh: |
    #!/bin/sh
    jq -e .stop_hook_active >/dev/null && exit 0; { echo MK_HEAD; seq 1500; echo MK_MID; seq 3000; echo MK_TAIL; } >&2; exit 2
steps:
- {user: one}
- tools:
  - Bash: {command: echo a}
    output: a
- {claude: x}
