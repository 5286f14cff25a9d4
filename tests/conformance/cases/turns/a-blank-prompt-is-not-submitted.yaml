description: A blank prompt fires nothing. Before it, defer beside ask, and a block with no reason.
project: none
session: {mode: print}
files:
  .claude/settings.json:
    hooks:
      UserPromptSubmit:
      - hooks:
        - {type: command, command: ./u.sh}
      - hooks:
        - {type: command, command: echo MK_P1; echo MK_P2}
      PreToolUse:
      - hooks:
        - {type: command, command: ./q.sh}
      - hooks:
        - {type: command, command: ./p.sh}
  u.sh: |
    #!/bin/sh
    grep -q 'block me' || exit 0
    echo '{"decision": "block"}'
    exit 0
  p.sh: |
    #!/bin/sh
    grep -q 'echo a' || exit 0
    echo '{"hookSpecificOutput": {"hookEventName": "PreToolUse", "permissionDecision": "defer"}}'
    exit 0
  q.sh: |
    #!/bin/sh
    grep -q 'echo a' || exit 0
    echo '{"hookSpecificOutput": {"hookEventName": "PreToolUse", "permissionDecision": "ask"}}'
    exit 0
steps:
- {user: go}
- tools:
  - Bash: {command: echo a}
    output: a
- tools:
  - Bash: {command: echo b}
    output: b
- {claude: x}
- {user: block me}
- {user: '   '}
- {user: three}
- {claude: y}
