description: A main agent with Grep and Glob but no shell edits docs, across a compaction and a change of effort.
project: none
session:
  mode: print
  permission_mode: acceptEdits
  git: true
  agent: writer
files:
  .claude/settings.json:
    permissions:
      deny:
      - Edit(CHANGELOG.md)
    hooks:
      PreToolUse:
      - matcher: Grep|Glob
        hooks:
        - type: command
          command: '"$CLAUDE_PROJECT_DIR"/.claude/hooks/log.sh'
      PreCompact:
      - matcher: manual
        hooks:
        - type: command
          command: '"$CLAUDE_PROJECT_DIR"/.claude/hooks/keep.sh'
      SessionStart:
      - hooks:
        - type: command
          command: '"$CLAUDE_PROJECT_DIR"/.claude/hooks/brief.sh'
      PostToolBatch:
      - hooks:
        - type: command
          command: '"$CLAUDE_PROJECT_DIR"/.claude/hooks/log.sh'
  .claude/agents/writer.md: |
    ---
    name: writer
    description: Edits docs.
    tools: Read, Edit, Write, Grep, Glob
    ---
    You edit the handbook.
  .claude/hooks/log.sh: |
    #!/bin/sh
    input=$(cat)
    get() { printf %s "$input" | jq -r "$1"; }
    get '[.hook_event_name, (.tool_name // .source // .trigger // .reason), .agent_type] | map(select(. != null and . != "")) | join(" ")' | sed "s/^/${1:-log}: /" >> "$MARKS"
  .claude/hooks/keep.sh: |
    #!/bin/sh
    input=$(cat)
    get() { printf %s "$input" | jq -r "$1"; }
    echo "MK_KEEP: keep the list of changed files"
  .claude/hooks/brief.sh: |
    #!/bin/sh
    input=$(cat)
    get() { printf %s "$input" | jq -r "$1"; }
    echo "MK_BRIEF_$(get '.source | ascii_upcase'): run the tests before you commit"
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
- user: Fix the typos
- tools:
  - Glob:
      pattern: docs/set*.md
- tools:
  - Grep:
      pattern: teh
      path: ${PROJECT}/docs/setup.md
      output_mode: content
      -n: true
- tools:
  - Grep:
      pattern: todo
      -i: true
      glob: '*.md'
- tools:
  - Read:
      file_path: ${PROJECT}/docs/setup.md
  - Read:
      file_path: ${PROJECT}/docs/usage.md
- tools:
  - Edit:
      file_path: ${PROJECT}/docs/setup.md
      old_string: teh
      new_string: the
- claude: One is fixed.
- user: /compact
  summary: MK_SUMMARY one typo left
- user: /effort low
- user: Go on
- tools:
  - Edit:
      file_path: ${PROJECT}/docs/usage.md
      old_string: teh
      new_string: the
- tools:
  - Grep:
      pattern: teh
      path: docs
      output_mode: count
- tools:
  - Read:
      file_path: ${PROJECT}/CHANGELOG.md
- tools:
  - Edit:
      file_path: ${PROJECT}/CHANGELOG.md
      old_string: Unreleased
      new_string: '1.1'
- tools:
  - Write:
      file_path: ${PROJECT}/docs/faq.md
      content: |
        # FAQ
- claude: Both are fixed.
