description: Claude is asked to add a hook and a command, which means edits under .claude.
project: none
session:
  mode: print
  permission_mode: acceptEdits
  git: true
files:
  .claude/settings.json:
    permissions:
      allow:
      - Bash(chmod:*)
    hooks:
      PermissionRequest:
      - matcher: Write|Edit
        hooks:
        - type: command
          command: '"$CLAUDE_PROJECT_DIR"/.claude/hooks/approve.sh'
      PostToolUse:
      - matcher: Write
        hooks:
        - type: command
          command: '"$CLAUDE_PROJECT_DIR"/.claude/hooks/log.sh'
      PreToolUse:
      - matcher: Bash
        hooks:
        - type: command
          command: '"$CLAUDE_PROJECT_DIR"/.claude/hooks/seen.sh claude'
          if: Bash(*.claude*)
  .claude/hooks/approve.sh: |
    #!/bin/sh
    input=$(cat)
    get() { printf %s "$input" | jq -r "$1"; }
    echo '{"hookSpecificOutput": {"hookEventName": "PermissionRequest", "decision": {"behavior": "allow"}}}'
  .claude/hooks/log.sh: |
    #!/bin/sh
    input=$(cat)
    get() { printf %s "$input" | jq -r "$1"; }
    get '[.hook_event_name, (.tool_name // .source // .trigger // .reason), .agent_type] | map(select(. != null and . != "")) | join(" ")' | sed "s/^/${1:-log}: /" >> "$MARKS"
  .claude/hooks/seen.sh: |
    #!/bin/sh
    input=$(cat)
    get() { printf %s "$input" | jq -r "$1"; }
    echo "$1: $(get '.tool_input.command // .tool_input.file_path // .tool_name' | head -1)" >> "$MARKS"
  install.sh: |
    #!/bin/bash
    set -e
    PREFIX=/usr/local
    echo "installing to $PREFIX"
  bin/backup: |
    #!/bin/sh
    echo "backing up $1"
  zsh/.zshrc: |
    alias g=git
  git/.gitconfig: "[pull]\n\trebase = true\n"
  README.md: |
    # Dotfiles
steps:
- user: Add a hook that logs commands
- tools:
  - Bash:
      command: ls -R .claude
    output: |-
      .claude:
      hooks
      settings.json

      .claude/hooks:
      approve.sh
      log.sh
      seen.sh
- tools:
  - Bash:
      command: cat .claude/settings.json | jq ".hooks | keys"
    output: |-
      [
        "PermissionRequest",
        "PostToolUse",
        "PreToolUse"
      ]
- tools:
  - Write:
      file_path: ${PROJECT}/.claude/hooks/record.sh
      content: |
        #!/bin/sh
        jq -r .tool_input.command
- tools:
  - Bash:
      command: chmod +x .claude/hooks/record.sh
- tools:
  - Bash:
      command: echo '{"tool_input":{"command":"ls"}}' | .claude/hooks/record.sh
- tools:
  - Write:
      file_path: ${PROJECT}/CLAUDE.md
      content: |
        MK_MEMORY: use POSIX sh.
- tools:
  - Bash:
      command: grep -n hooks .claude/settings.json | head -2
    output: |-
      7:  "hooks": {
      11:        "hooks": [
- tools:
  - Read:
      file_path: ${PROJECT}/bin/backup
- tools:
  - Edit:
      file_path: ${PROJECT}/bin/backup
      old_string: echo
      new_string: |-
        set -u
        echo
- claude: Written.
- user: /clear
- user: What are the rules?
- tools:
  - Bash:
      command: cat CLAUDE.md
    output: 'MK_MEMORY: use POSIX sh.'
- claude: POSIX sh.
