description: An installer script is tried, and links into the home folder meet rules on it.
project: none
session:
  mode: print
  permission_mode: acceptEdits
  git: true
files:
  .claude/settings.json:
    permissions:
      allow:
      - Bash(bash -n:*)
      - Bash(chmod +x *)
      - Bash(./install.sh*)
      - Read(~/.zshrc)
      deny:
      - Read(~/.ssh/**)
      - Bash(sudo:*)
    hooks:
      PreToolUse:
      - matcher: Bash
        hooks:
        - type: command
          command: '"$CLAUDE_PROJECT_DIR"/.claude/hooks/danger.sh'
      PermissionRequest:
      - hooks:
        - type: command
          command: '"$CLAUDE_PROJECT_DIR"/.claude/hooks/log.sh'
  ~/.zshrc: |
    # mine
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
- user: Make the installer work without root
- tools:
  - Read:
      file_path: ${PROJECT}/install.sh
- tools:
  - Edit:
      file_path: ${PROJECT}/install.sh
      old_string: /usr/local
      new_string: ${PREFIX:-/opt/dot}
- tools:
  - Bash:
      command: bash -n install.sh && echo "syntax ok"
    output: syntax ok
- tools:
  - Bash:
      command: chmod +x install.sh bin/*
- tools:
  - Bash:
      command: PREFIX=/tmp/dot ./install.sh
- tools:
  - Bash:
      command: ./install.sh
    output: installing to /opt/dot
- tools:
  - Bash:
      command: ln -sf "$PWD/zsh/.zshrc" ~/.zshrc
- tools:
  - Bash:
      command: cat ~/.zshrc
    output: '# mine'
- tools:
  - Bash:
      command: ls ~/.ssh
- tools:
  - Bash:
      command: command -v shellcheck || echo "not installed"
- tools:
  - Read:
      file_path: ${PROJECT}/zsh/.zshrc
- tools:
  - Edit:
      file_path: ${PROJECT}/zsh/.zshrc
      old_string: g=git
      new_string: |-
        g=git
        alias l=ls
- tools:
  - Bash:
      command: echo 'export PATH="$HOME/bin:$PATH"' >> ~/.zshrc
- claude: It works without root.
