description: With edits accepted, a person confirms a commit that a hook asks about, and renames the session.
project: none
session:
  permission_mode: acceptEdits
  git: true
  env:
    GIT_AUTHOR_NAME: Dev
    GIT_AUTHOR_EMAIL: dev@example.com
    GIT_COMMITTER_NAME: Dev
    GIT_COMMITTER_EMAIL: dev@example.com
files:
  .claude/settings.json:
    permissions:
      allow:
      - Bash(git add *)
      - Bash(git commit *)
    hooks:
      PreToolUse:
      - matcher: Bash
        hooks:
        - type: command
          command: '"$CLAUDE_PROJECT_DIR"/.claude/hooks/ask.sh'
          if: Bash(git commit *)
        - type: command
          command: '"$CLAUDE_PROJECT_DIR"/.claude/hooks/danger.sh'
      SessionEnd:
      - hooks:
        - type: command
          command: '"$CLAUDE_PROJECT_DIR"/.claude/hooks/log.sh'
      PostToolUse:
      - matcher: Write
        hooks:
        - type: command
          command: '"$CLAUDE_PROJECT_DIR"/.claude/hooks/trim.sh'
  .claude/hooks/ask.sh: |
    #!/bin/sh
    input=$(cat)
    get() { printf %s "$input" | jq -r "$1"; }
    echo '{"hookSpecificOutput": {"hookEventName": "PreToolUse", "permissionDecision": "ask", "permissionDecisionReason": "MK_CONFIRM: a person should see this"}}'
  .claude/hooks/danger.sh: |
    #!/bin/sh
    input=$(cat)
    get() { printf %s "$input" | jq -r "$1"; }
    if get .tool_input.command | grep -Eq 'rm -rf|reset --hard|push.* (-f|--force)|chmod 777'; then echo "MK_DANGER: that cannot be undone" >&2; exit 2; fi
  .claude/hooks/log.sh: |
    #!/bin/sh
    input=$(cat)
    get() { printf %s "$input" | jq -r "$1"; }
    get '[.hook_event_name, (.tool_name // .source // .trigger // .reason), .agent_type] | map(select(. != null and . != "")) | join(" ")' | sed "s/^/${1:-log}: /" >> "$MARKS"
  .claude/hooks/trim.sh: |
    #!/bin/sh
    input=$(cat)
    get() { printf %s "$input" | jq -r "$1"; }
    file=$(get .tool_input.file_path)
    if grep -q ' $' "$file"; then sed -i 's/ *$//' "$file"; echo "trimmed $(basename "$file")" >> "$MARKS"; fi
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
- user: Add a restore script and commit
- tools:
  - Bash:
      command: cat bin/backup
    output: |-
      #!/bin/sh
      echo "backing up $1"
- tools:
  - Write:
      file_path: ${PROJECT}/bin/restore
      content: "#!/bin/sh\necho \"restoring $1\" \n"
- tools:
  - Bash:
      command: chmod +x bin/restore && bin/restore today
    output: restoring today
- tools:
  - Read:
      file_path: ${PROJECT}/README.md
- tools:
  - Edit:
      file_path: ${PROJECT}/README.md
      old_string: Dotfiles
      new_string: |-
        Dotfiles

        See bin/.
- tools:
  - Bash:
      command: git add bin README.md
- tools:
  - Bash:
      command: |-
        git commit -q -m "$(cat <<'EOF'
        feat: add a restore script

        The tests pass.
        EOF
        )"
- tools:
  - Bash:
      command: git push -f
- claude: Committed.
- user: /rename restore
- user: Tag it
- tools:
  - Bash:
      command: git tag -l
- tools:
  - Bash:
      command: git tag v1 && git describe --tags
    output: v1
- claude: Tagged.
- user: /exit
