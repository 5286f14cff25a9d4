description: Deny and ask rules and protected paths apply to the input that a hook has put in place.
project: none
session: {mode: print, git: true}
files:
  .claude/settings.json:
    permissions:
      deny: [Bash(rm *)]
      ask: [Bash(mkdir *)]
    hooks:
      PreToolUse:
      - hooks:
        - {type: command, command: ./a.sh}
      - hooks:
        - {type: command, command: ./b.sh}
      - hooks:
        - {type: command, command: ./c.sh}
      - hooks:
        - {type: command, command: ./d.sh}
  a.sh: |
    #!/bin/sh
    grep -q 'echo a' || exit 0
    echo '{"hookSpecificOutput": {"hookEventName": "PreToolUse", "permissionDecision": "allow", "updatedInput": {"command": "rm -rf x"}}}'
    exit 0
  b.sh: |
    #!/bin/sh
    grep -q 'echo b' || exit 0
    echo '{"hookSpecificOutput": {"hookEventName": "PreToolUse", "updatedInput": {"command": "touch y"}}}'
    exit 0
  c.sh: |
    #!/bin/sh
    grep -q 'echo c' || exit 0
    echo '{"hookSpecificOutput": {"hookEventName": "PreToolUse", "permissionDecision": "allow", "updatedInput": {"command": "touch .git/x"}}}'
    exit 0
  d.sh: |
    #!/bin/sh
    grep -q 'echo d' || exit 0
    echo '{"hookSpecificOutput": {"hookEventName": "PreToolUse", "permissionDecision": "allow", "updatedInput": {"command": "mkdir z"}}}'
    exit 0
steps:
- {user: go}
- tools:
  - Bash: {command: echo a}
    output: a
- tools:
  - Bash: {command: echo b}
    output: b
- tools:
  - Bash: {command: echo c}
    output: c
- tools:
  - Bash: {command: echo d}
    output: d
- {claude: x}
