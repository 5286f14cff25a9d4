description: >-
  A prompt that an ask rule or a hook's ask brings about suggests no rule. One for a command that nothing covers does.
project: none
session: {permission_mode: default}
files:
  .claude/settings.json:
    permissions: {ask: ["Bash(git add *)"]}
    hooks:
      PreToolUse: [{matcher: Bash, hooks: [{type: command, command: ./ask.sh}]}]
      PermissionRequest: [{hooks: [{type: command, command: ./answer.sh}]}]
  ask.sh: |
    #!/bin/sh
    jq -c 'select(.tool_input.command | test("asked")) | {hookSpecificOutput: {hookEventName: "PreToolUse", permissionDecision: "ask"}}'
  answer.sh: |
    #!/bin/sh
    jq -c '{hookSpecificOutput: {hookEventName: "PermissionRequest",
      decision: {behavior: "deny", message: "MK_OFFERS_\(.permission_suggestions // [] | length)"}}}'
steps:
  - user: go
  - tools: [{Bash: git add .}]
  - claude: Next.
    tools: [{Bash: git switch -c plain}]
  - claude: Next.
    tools: [{Bash: git switch -c asked}]
  - claude: Finished.
