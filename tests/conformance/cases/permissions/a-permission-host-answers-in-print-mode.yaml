description: >-
  With a permission host, print mode asks: PermissionRequest fires, and a hook that answers first wins. The host's
  refusal does not end the turn, it may accept the suggestions, and after six seconds there is a Notification.
project: none
session: {mode: print, permission_host: true, permission_mode: default}
files:
  .claude/settings.json:
    hooks:
      PreToolUse: [{hooks: [{type: command, if: "Bash(echo *)", command: ./ask.sh}]}]
      PermissionRequest: [{hooks: [{type: command, if: "Bash(rm *)", command: ./no.sh}]}]
      Stop: [{hooks: [{type: command, command: 'jq -c . .claude/settings.local.json >> "$MARKS"'}]}]
  ask.sh: |
    #!/bin/sh
    echo '{"hookSpecificOutput": {"hookEventName": "PreToolUse", "permissionDecision": "ask", "permissionDecisionReason": "MK_ASK"}}'
  no.sh: |
    #!/bin/sh
    echo '{"hookSpecificOutput": {"hookEventName": "PermissionRequest", "decision": {"behavior": "deny", "message": "MK_NO"}}}'
steps:
  - user: go
  - tools: [{Bash: touch a, answer: deny}, {Bash: touch b, wait: 8}]
  - tools: [{Bash: rm b}]
  - tools: [{Bash: echo hi, output: hi}]
  - tools: [{Bash: echo ho, answer: deny}]
  - tools: [{Bash: git init -q one, answer: always}]
  - tools: [{Bash: git init -q two}]
  - tools: [{Bash: touch c, answer: always}]
  - tools: [{Write: {file_path: d, content: x}}]
  - claude: Done.
