description: 'continue: false for one call of a batch, and blocks on PostToolUse and Stop that give no reason.'
project: none
session: {mode: print}
files:
  .claude/settings.json:
    hooks:
      PreToolUse:
      - hooks:
        - {type: command, command: ./a.sh}
      - hooks:
        - {type: command, command: ./b.sh}
      Stop:
      - hooks:
        - {type: command, command: ./s.sh}
      PostToolUse:
      - hooks:
        - {type: command, command: 'echo ''{"decision":"block"}'''}
  a.sh: |
    #!/bin/sh
    grep -q halt && echo '{"continue":false,"stopReason":"MK_H"}'; true
  b.sh: |
    #!/bin/sh
    echo '{"hookSpecificOutput":{"hookEventName":"PreToolUse","additionalContext":"MK_P1\n\nMK_P2"}}'
  s.sh: |
    #!/bin/sh
    jq -e .stop_hook_active >/dev/null || echo '{"decision":"block"}'
steps:
- {user: one}
- tools:
  - Bash: {command: echo halt}
    output: halt
  - Bash: {command: echo two}
    output: two
- {claude: x}
- {user: two}
- tools:
  - Bash: {command: echo a}
    output: a
- claude: " padded \n"
- {user: /model nonsense}
- {user: three}
- {claude: y}
