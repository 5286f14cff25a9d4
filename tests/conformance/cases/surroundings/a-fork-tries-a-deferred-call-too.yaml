description: A fork takes a deferred call with it.
project: none
session:
  mode: print
files:
  .claude/settings.json:
    hooks:
      PreToolUse:
      - hooks:
        - type: command
          command: if [ ! -e once ]; then touch once; echo '{"hookSpecificOutput":{"hookEventName":"PreToolUse","permissionDecision":"defer"}}'; fi
steps:
- user: go
- tools:
  - Bash:
      command: echo a
    output: a
- restart: fork
- user: 'on'
- claude: done
