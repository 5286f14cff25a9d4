description: A long refactor fills the context twice. A hook holds compaction back until notes are saved, and instructions
  and start-up context come back after it and after a resume.
project: none
session:
  mode: print
  permission_mode: acceptEdits
files:
  .claude/settings.json:
    permissions:
      allow:
      - Bash(./ci/test)
    hooks:
      SessionStart:
      - hooks:
        - type: command
          command: '"$CLAUDE_PROJECT_DIR"/.claude/hooks/brief.sh'
      PreCompact:
      - matcher: auto
        hooks:
        - type: command
          command: '"$CLAUDE_PROJECT_DIR"/.claude/hooks/need-notes.sh'
      - hooks:
        - type: command
          command: '"$CLAUDE_PROJECT_DIR"/.claude/hooks/audit.sh audit'
      PostCompact:
      - hooks:
        - type: command
          command: '"$CLAUDE_PROJECT_DIR"/.claude/hooks/archive.sh'
      InstructionsLoaded:
      - hooks:
        - type: command
          command: '"$CLAUDE_PROJECT_DIR"/.claude/hooks/instructions.sh'
      PostToolUse:
      - matcher: Edit|Write
        hooks:
        - type: command
          command: '"$CLAUDE_PROJECT_DIR"/.claude/hooks/lint.sh'
      UserPromptSubmit:
      - hooks:
        - type: command
          command: '"$CLAUDE_PROJECT_DIR"/.claude/hooks/branch.sh'
      Stop:
      - hooks:
        - type: command
          command: '"$CLAUDE_PROJECT_DIR"/.claude/hooks/test-gate.sh'
  CLAUDE.md: |
    MK_PROJECT_RULES
  .claude/rules/general.md: |
    MK_GENERAL_RULE
  .claude/hooks/brief.sh: |
    #!/bin/sh
    input=$(cat)
    get() { printf %s "$input" | jq -r "$1"; }
    echo "MK_BRIEF_$(get '.source | ascii_upcase'): the team works on main"
  .claude/hooks/need-notes.sh: |
    #!/bin/sh
    cat > /dev/null
    [ -f "$CLAUDE_PROJECT_DIR/NOTES.md" ] && exit 0
    echo "MK_SAVE_NOTES_FIRST" >&2; exit 2
  .claude/hooks/audit.sh: |
    #!/bin/sh
    input=$(cat)
    get() { printf %s "$input" | jq -r "$1"; }
    what=$(get '[.hook_event_name, (.tool_name // .source // .trigger // .reason // .error), .agent_type, .permission_mode] | map(select(. != null and . != "")) | join(" ")')
    echo "$1: $what" >> "$MARKS"
  .claude/hooks/archive.sh: |
    #!/bin/sh
    input=$(cat)
    get() { printf %s "$input" | jq -r "$1"; }
    get '"archived \(.trigger) \(.compact_summary)"' >> "$MARKS"
    echo MK_ARCHIVED
  .claude/hooks/instructions.sh: |
    #!/bin/sh
    input=$(cat)
    get() { printf %s "$input" | jq -r "$1"; }
    get '"loaded \(.file_path | split("/") | .[-2:] | join("/")) \(.memory_type) \(.load_reason)"' >> "$MARKS"
  .claude/hooks/lint.sh: |
    #!/bin/sh
    input=$(cat)
    get() { printf %s "$input" | jq -r "$1"; }
    if grep -q "print(" "$(get .tool_input.file_path)"; then
      echo '{"decision": "block", "reason": "MK_LINT: use the logger, not print"}'
    fi
  .claude/hooks/branch.sh: |
    #!/bin/sh
    cat > /dev/null
    echo MK_BRANCH
  .claude/hooks/test-gate.sh: |
    #!/bin/sh
    input=$(cat)
    get() { printf %s "$input" | jq -r "$1"; }
    get '"gate active=\(.stop_hook_active)"' >> "$MARKS"
    [ "$(get .stop_hook_active)" = true ] && exit 0
    if grep -rq FIXME "$CLAUDE_PROJECT_DIR/src"; then
      echo "MK_GATE: a FIXME is left in src" >&2; exit 2
    fi
  README.md: |
    # Shop
    The order service.
  src/cart.py: |
    def total(items):
        return sum(items)
  src/tax.py: |
    RATE = 0.2
  ci/test: |
    #!/bin/sh
    if grep -rq FIXME src; then echo "MK_TEST_FAILED test_total"; exit 1; fi
    echo "4 passed"
steps:
- user: Look over the cart
- tools:
  - Read:
      file_path: ${PROJECT}/src/cart.py
  - Read:
      file_path: ${PROJECT}/src/tax.py
- claude: It is small.
- user: Split the tax code out
  summary: MK_FIRST_SUMMARY
- tools:
  - Edit:
      file_path: ${PROJECT}/src/tax.py
      old_string: '0.2'
      new_string: |-
        0.2
        print(RATE)
  context_tokens: 900000
- tools:
  - Write:
      file_path: ${PROJECT}/NOTES.md
      content: |
        Splitting tax.
  context_tokens: 910000
- tools:
  - Edit:
      file_path: ${PROJECT}/src/tax.py
      old_string: |2-

        print(RATE)
      new_string: ''
- tools:
  - Bash:
      command: ./ci/test
    output: 4 passed
- claude: Split.
- user: Now rename total
- tools:
  - Edit:
      file_path: ${PROJECT}/src/cart.py
      old_string: total
      new_string: subtotal
- claude: Renamed.
- user: Anything left?
- claude: Only the docs.
  context_tokens: 920000
- user: Do the docs
  summary: MK_SECOND_SUMMARY
- tools:
  - Edit:
      file_path: ${PROJECT}/README.md
      old_string: order
      new_string: ordering
- claude: Updated.
- restart: resume
- user: Run the tests once more
- tools:
  - Bash:
      command: ./ci/test
    output: 4 passed
- claude: Green.
