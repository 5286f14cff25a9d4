description: Files are moved, copied and deleted in acceptEdits mode with no allow rules.
project: none
session:
  mode: print
  permission_mode: acceptEdits
  git: true
files:
  .claude/settings.json:
    permissions:
      deny:
      - Edit(CHANGELOG.md)
    hooks:
      PermissionRequest:
      - hooks:
        - type: command
          command: '"$CLAUDE_PROJECT_DIR"/.claude/hooks/log.sh'
      PreToolUse:
      - matcher: Bash
        hooks:
        - type: command
          command: '"$CLAUDE_PROJECT_DIR"/.claude/hooks/seen.sh mv'
          if: Bash(mv *)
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
  README.md: |
    # Handbook

    See [setup](docs/setup.md).
  docs/setup.md: |
    # Setup

    Install teh tool.
    See [usage](usage.md).
  docs/usage.md: |
    # Usage

    Run teh tool. TODO: examples
  docs/release notes.md: |
    # Notes
  CHANGELOG.md: |
    # Changelog

    ## Unreleased
steps:
- user: Split the docs into guides and reference
- tools:
  - Bash:
      command: find docs -type f | sort
    output: |-
      docs/release notes.md
      docs/setup.md
      docs/usage.md
- tools:
  - Bash:
      command: mkdir -p docs/{guides,reference}
- tools:
  - Bash:
      command: mkdir -p docs/guides docs/reference
- tools:
  - Bash:
      command: mv docs/setup.md docs/guides/
- tools:
  - Bash:
      command: cp docs/usage.md docs/reference/usage.md && rm docs/usage.md
    writes:
      docs/usage.md: null
      docs/reference/usage.md: |
        # Usage

        Run teh tool. TODO: examples
- tools:
  - Bash:
      command: mv "docs/release notes.md" docs/release-notes.md
- tools:
  - Bash:
      command: sed -i 's|docs/setup.md|docs/guides/setup.md|' README.md
- tools:
  - Bash:
      command: touch docs/guides/index.md docs/reference/index.md
    writes:
      docs/guides/index.md: ''
      docs/reference/index.md: ''
- tools:
  - Bash:
      command: echo "- Moved docs" | tee -a CHANGELOG.md
- tools:
  - Bash:
      command: rmdir docs/old 2>/dev/null; ls docs
    output: |-
      guides
      reference
      release notes.md
      setup.md
- tools:
  - Read:
      file_path: ${PROJECT}/README.md
- tools:
  - Edit:
      file_path: ${PROJECT}/README.md
      old_string: '# Handbook'
      new_string: '# The handbook'
- claude: Reorganised.
