description: A proofreading skill grants tools for its turn, and the next turn goes without them.
project: none
session:
  mode: print
  permission_mode: default
  git: true
files:
  .claude/settings.json:
    permissions:
      allow:
      - Edit(docs/**)
    hooks:
      UserPromptExpansion:
      - hooks:
        - type: command
          command: '"$CLAUDE_PROJECT_DIR"/.claude/hooks/log.sh'
      PostToolUse:
      - matcher: Edit
        hooks:
        - type: command
          command: '"$CLAUDE_PROJECT_DIR"/.claude/hooks/trim.sh'
        - type: command
          command: '"$CLAUDE_PROJECT_DIR"/.claude/hooks/note.sh'
          if: Edit(*.md)
  .claude/skills/proofread/SKILL.md: |
    ---
    name: proofread
    description: Fixes typos.
    allowed-tools: Read, Bash(perl *)
    ---
    MK_PROOFREAD $ARGUMENTS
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
  .claude/hooks/note.sh: |
    #!/bin/sh
    input=$(cat)
    get() { printf %s "$input" | jq -r "$1"; }
    get '{hookSpecificOutput: {hookEventName: .hook_event_name, additionalContext: "MK_NOTE: follow the house style"}}'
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
- user: /proofread docs
- tools:
  - Bash:
      command: grep -rnw teh docs/ | sort
    output: |-
      docs/setup.md:3:Install teh tool.
      docs/usage.md:3:Run teh tool. TODO: examples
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
  - Edit:
      file_path: ${PROJECT}/docs/usage.md
      old_string: teh
      new_string: the
- tools:
  - Bash:
      command: perl -pi -e 's/Notes/Release notes/' "docs/release notes.md"
    writes:
      docs/release notes.md: |
        # Release notes
- tools:
  - Bash:
      command: wc -w docs/*.md | tail -1
    output: ' 17 total'
- claude: Fixed.
- user: Note it in the changelog, see @CHANGELOG.md
- tools:
  - Edit:
      file_path: ${PROJECT}/CHANGELOG.md
      old_string: '## Unreleased'
      new_string: |-
        ## Unreleased

        - Fix typos
- tools:
  - Bash:
      command: echo "- Fix typos" >> CHANGELOG.md
- tools:
  - Bash:
      command: perl -ne 'print if /TODO/' docs/usage.md
- tools:
  - Bash:
      command: grep -oE '\]\([^)]+\)' docs/setup.md | tr -d '])('
    output: usage.md
- claude: I may not edit the changelog.
