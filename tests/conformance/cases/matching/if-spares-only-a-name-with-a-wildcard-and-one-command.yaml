description: With a variable or a substitution, every `if` passes but a bare name with a wildcard; in a compound line, that
  too.
project: none
session: {mode: print, permission_mode: bypassPermissions}
files:
  .claude/settings.json:
    hooks:
      PreToolUse:
      - hooks:
        - {type: command, command: ./m.sh i0, if: Bash(ls)}
      - hooks:
        - {type: command, command: ./m.sh i1, if: Bash(ls *)}
      - hooks:
        - {type: command, command: ./m.sh i2, if: Bash(ls -l *)}
      - hooks:
        - {type: command, command: ./m.sh i3, if: Bash(*.env*)}
  m.sh: |
    #!/bin/sh
    echo "$1 $(jq -r ".tool_input.command // .tool_name")" >> "$MARKS"
steps:
- {user: go}
- tools:
  - Bash: {command: 'true || :'}
- tools:
  - Bash: {command: true `true` || true}
- tools:
  - Bash: {command: true $(true) && true}
- tools:
  - Bash: {command: ':'}
- tools:
  - Bash: {command: true $X}
- tools:
  - Bash: {command: true $(true) | true}
- {claude: x}
