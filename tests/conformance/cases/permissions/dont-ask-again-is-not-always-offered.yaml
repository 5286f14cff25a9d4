description: >-
  A prompt that a hook or an ask rule raises offers no "don't ask again". For a command that changes a file, the
  choice allows the folder, and leaves the mode alone.
project: none
session: {permission_mode: default}
files:
  .claude/settings.json:
    permissions: {ask: ["Bash(git --version)"]}
    hooks:
      PreToolUse: [{hooks: [{type: command, if: "Bash(git init *)", command: ./ask.sh}]}]
      Stop: [{hooks: [{type: command, command: 'jq -c . .claude/settings.local.json >> "$MARKS" 2>&-; true'}]}]
  ask.sh: |
    #!/bin/sh
    echo '{"hookSpecificOutput": {"hookEventName": "PreToolUse", "permissionDecision": "ask"}}'
steps:
  - user: go
  - tools: [{Bash: git init -q one, answer: always}]
  - tools: [{Bash: git --version >/dev/null, answer: always}]
  - tools: [{Bash: touch a, answer: always}]
  - tools: [{Bash: touch b}]
  - claude: Done.
