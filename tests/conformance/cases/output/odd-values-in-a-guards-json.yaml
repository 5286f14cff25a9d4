description: 'Thirteen near misses in PreToolUse output: wrong types, nulls, wrong case and extra keys.'
project: none
session: {mode: print}
files:
  .claude/settings.json:
    hooks:
      PreToolUse:
      - hooks:
        - {type: command, command: ./h0.sh}
      - hooks:
        - {type: command, command: ./h1.sh}
      - hooks:
        - {type: command, command: ./h2.sh}
      - hooks:
        - {type: command, command: ./h3.sh}
      - hooks:
        - {type: command, command: ./h4.sh}
      - hooks:
        - {type: command, command: ./h5.sh}
      - hooks:
        - {type: command, command: ./h6.sh}
      - hooks:
        - {type: command, command: ./h7.sh}
      - hooks:
        - {type: command, command: ./h8.sh}
      - hooks:
        - {type: command, command: ./h9.sh}
      - hooks:
        - {type: command, command: ./h10.sh}
      - hooks:
        - {type: command, command: ./h11.sh}
      - hooks:
        - {type: command, command: ./h12.sh}
  h0.sh: |
    #!/bin/sh
    grep -q 'k0x' || exit 0
    echo '{"systemMessage": 5}'
    exit 0
  h1.sh: |
    #!/bin/sh
    grep -q 'k1x' || exit 0
    echo '{"continue": "false"}'
    exit 0
  h2.sh: |
    #!/bin/sh
    grep -q 'k2x' || exit 0
    echo '{"decision": "deny"}'
    exit 0
  h3.sh: |
    #!/bin/sh
    grep -q 'k3x' || exit 0
    echo '{"hookSpecificOutput": null}'
    exit 0
  h4.sh: |
    #!/bin/sh
    grep -q 'k4x' || exit 0
    echo '{"hookSpecificOutput": {"hookEventName": "PreToolUse", "permissionDecision": "Deny"}}'
    exit 0
  h5.sh: |
    #!/bin/sh
    grep -q 'k5x' || exit 0
    echo '{"hookSpecificOutput": {"hookEventName": "PreToolUse", "permissionDecision": "deny", "permissionDecisionReason": null}}'
    exit 0
  h6.sh: |
    #!/bin/sh
    grep -q 'k6x' || exit 0
    echo '{"hookSpecificOutput": {"hookEventName": "PreToolUse", "permissionDecision": "deny", "updatedInput": "x"}}'
    exit 0
  h7.sh: |
    #!/bin/sh
    grep -q 'k7x' || exit 0
    echo '{"reason": null, "decision": "block"}'
    exit 0
  h8.sh: |
    #!/bin/sh
    grep -q 'k8x' || exit 0
    echo '{"async": true, "hookSpecificOutput": {"hookEventName": "PreToolUse", "permissionDecision": "deny"}}'
    exit 0
  h9.sh: |
    #!/bin/sh
    grep -q 'k9x' || exit 0
    echo '{"hookSpecificOutput": {"hookEventName": "PreToolUse", "additionalContext": ""}}'
    exit 0
  h10.sh: |
    #!/bin/sh
    grep -q 'k10x' || exit 0
    echo '{"hookSpecificOutput": {"hookEventName": "PreToolUse", "permissionDecision": "allow", "updatedInput": {}}}'
    exit 0
  h11.sh: |
    #!/bin/sh
    grep -q 'k11x' || exit 0
    echo '{"stopReason": "MK_S"}'
    exit 0
  h12.sh: |
    #!/bin/sh
    grep -q 'k12x' || exit 0
    echo '{"decision": "block", "reason": "MK_R", "extra": {"a": 1}}'
    exit 0
steps:
- {user: go}
- tools:
  - Bash: {command: echo k0x}
    output: k0x
- tools:
  - Bash: {command: echo k1x}
    output: k1x
- tools:
  - Bash: {command: echo k2x}
    output: k2x
- tools:
  - Bash: {command: echo k3x}
    output: k3x
- tools:
  - Bash: {command: echo k4x}
    output: k4x
- tools:
  - Bash: {command: echo k5x}
    output: k5x
- tools:
  - Bash: {command: echo k6x}
    output: k6x
- tools:
  - Bash: {command: echo k7x}
    output: k7x
- tools:
  - Bash: {command: echo k8x}
    output: k8x
- tools:
  - Bash: {command: echo k9x}
    output: k9x
- tools:
  - Bash: {command: echo k10x}
    output: k10x
- tools:
  - Bash: {command: echo k11x}
    output: k11x
- tools:
  - Bash: {command: echo k12x}
    output: k12x
- {claude: x}
