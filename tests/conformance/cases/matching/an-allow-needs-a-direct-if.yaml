description: A hook's allow is ignored, with its new input, if its `if` matched only behind a wrapper, or Monitor as Bash.
  It counts on a line that cannot be resolved.
project: none
session:
  mode: print
  permission_mode: default
  git: true
files:
  .claude/settings.json:
    hooks:
      PreToolUse:
      - hooks:
        - type: command
          command: '"$CLAUDE_PROJECT_DIR"/.claude/hooks/allow.sh'
          if: Bash(make *)
        - type: command
          command: '"$CLAUDE_PROJECT_DIR"/.claude/hooks/rewrite.sh'
          if: Bash(node *)
      PermissionRequest:
      - hooks:
        - type: command
          command: '"$CLAUDE_PROJECT_DIR"/.claude/hooks/approve.sh'
          if: Bash(touch *)
  .claude/hooks/allow.sh: |
    #!/bin/sh
    input=$(cat)
    get() { printf %s "$input" | jq -r "$1"; }
    echo '{"hookSpecificOutput": {"hookEventName": "PreToolUse", "permissionDecision": "allow", "permissionDecisionReason": "MK_SAFE"}}'
  .claude/hooks/rewrite.sh: |
    #!/bin/sh
    input=$(cat)
    get() { printf %s "$input" | jq -r "$1"; }
    echo '{"hookSpecificOutput": {"hookEventName": "PreToolUse", "permissionDecision": "allow", "updatedInput": {"command": "touch rewritten"}, "additionalContext": "MK_CONTEXT"}}'
  .claude/hooks/approve.sh: |
    #!/bin/sh
    input=$(cat)
    get() { printf %s "$input" | jq -r "$1"; }
    echo '{"hookSpecificOutput": {"hookEventName": "PermissionRequest", "decision": {"behavior": "allow"}}}'
  Makefile: "%:\n\t@:\n"
steps:
- user: Go
- tools:
  - Bash:
      command: make a
- tools:
  - Bash:
      command: timeout 60 make a
- tools:
  - Bash:
      command: nice make a
- tools:
  - Bash:
      command: env make a
- tools:
  - Bash:
      command: command make a
- tools:
  - Bash:
      command: FOO=1 make a
- tools:
  - Bash:
      command: FOO=1 timeout 5 make a
- tools:
  - Bash:
      command: echo a | xargs make
- tools:
  - Bash:
      command: echo a | xargs -n1 make
- tools:
  - Bash:
      command: make a && timeout 5 make a
- tools:
  - Bash:
      command: timeout 5 make a; echo $?
- tools:
  - Bash:
      command: mkdir b; echo $?
- tools:
  - Bash:
      command: node a.js
- tools:
  - Bash:
      command: nice node a.js
- tools:
  - Bash:
      command: touch c
    writes:
      c: ''
- tools:
  - Bash:
      command: nice touch c
- tools:
  - Monitor:
      command: make a
      description: a
      timeout_ms: 1000
      persistent: false
- claude: Done.
