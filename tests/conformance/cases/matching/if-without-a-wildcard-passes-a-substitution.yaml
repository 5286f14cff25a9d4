description: Which forms of `if` pass a command that holds a substitution.
project: none
session: {mode: print, permission_mode: bypassPermissions}
files:
  .claude/settings.json:
    hooks:
      PreToolUse:
      - hooks:
        - {type: command, command: ./m.sh i0, if: Bash(true)}
      - hooks:
        - {type: command, command: ./m.sh i1, if: Bash(ls)}
      - hooks:
        - {type: command, command: ./m.sh i2, if: Bash(ls *)}
      - hooks:
        - {type: command, command: ./m.sh i3, if: 'Bash(ls:*)'}
      - hooks:
        - {type: command, command: ./m.sh i4, if: Bash(*.env*)}
      - hooks:
        - {type: command, command: ./m.sh i5, if: Bash(ls*)}
      - hooks:
        - {type: command, command: ./m.sh i6, if: Bash(ls -l)}
  m.sh: |
    #!/bin/sh
    echo "$1 $(jq -r ".tool_input.command // .tool_name")" >> "$MARKS"
steps:
- {user: go}
- tools:
  - Bash: {command: true `true`}
- tools:
  - Bash: {command: true $HOME}
- tools:
  - Bash: {command: true $(true)}
- tools:
  - Bash: {command: 'false `true` || :'}
- tools:
  - Bash: {command: true "$(echo a)"}
- {claude: x}
