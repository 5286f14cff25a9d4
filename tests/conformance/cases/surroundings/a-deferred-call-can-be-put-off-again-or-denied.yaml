description: Each resume tries a deferred call again, until a hook settles it.
project: none
session:
  mode: print
files:
  .claude/settings.json:
    hooks:
      PreToolUse:
      - hooks:
        - type: command
          command: echo x >> "$MARKS"; n=$(wc -l < "$MARKS"); case $n in 1|2) d=defer;; *) d=deny;; esac; echo "{\"hookSpecificOutput\":{\"hookEventName\":\"PreToolUse\",\"permissionDecision\":\"$d\"}}"
steps:
- user: go
- tools:
  - Bash:
      command: echo a
    output: a
- restart: resume
- restart: resume
- user: next
- claude: done
