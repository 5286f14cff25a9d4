description: A long interactive session compacts, switches model and clears. Hooks refuse the first compaction, question the
  dearer model, set the window title and show messages on the way.
project: none
session:
  permission_mode: acceptEdits
files:
  .claude/settings.json:
    hooks:
      SessionStart:
      - hooks:
        - type: command
          command: '"$CLAUDE_PROJECT_DIR"/.claude/hooks/brief.sh'
      UserPromptSubmit:
      - hooks:
        - type: command
          command: '"$CLAUDE_PROJECT_DIR"/.claude/hooks/title.sh'
      PreCompact:
      - hooks:
        - type: command
          command: '"$CLAUDE_PROJECT_DIR"/.claude/hooks/notes.sh'
      PostCompact:
      - hooks:
        - type: command
          command: '"$CLAUDE_PROJECT_DIR"/.claude/hooks/audit.sh audit'
      PreModelSwitch:
      - hooks:
        - type: command
          command: '"$CLAUDE_PROJECT_DIR"/.claude/hooks/cost.sh'
      PostModelSwitch:
      - hooks:
        - type: command
          command: '"$CLAUDE_PROJECT_DIR"/.claude/hooks/switched.sh'
      PostToolUse:
      - matcher: Write
        hooks:
        - type: command
          command: '"$CLAUDE_PROJECT_DIR"/.claude/hooks/saved.sh'
      InstructionsLoaded:
      - hooks:
        - type: command
          command: '"$CLAUDE_PROJECT_DIR"/.claude/hooks/instructions.sh'
      SessionEnd:
      - hooks:
        - type: command
          command: '"$CLAUDE_PROJECT_DIR"/.claude/hooks/audit.sh audit'
  CLAUDE.md: |
    MK_HOUSE_RULES
  .claude/hooks/brief.sh: |
    #!/bin/sh
    input=$(cat)
    get() { printf %s "$input" | jq -r "$1"; }
    echo "MK_BRIEF_$(get '.source | ascii_upcase'): the team works on main"
  .claude/hooks/title.sh: |
    #!/bin/sh
    cat > /dev/null
    printf '%s\n' '{"terminalSequence": "\u001b]2;MK_WORKING\u0007"}'
  .claude/hooks/notes.sh: |
    #!/bin/sh
    cat > /dev/null
    [ -f "$CLAUDE_PROJECT_DIR/NOTES.md" ] && { echo MK_NOTES_FOUND; exit 0; }
    echo "MK_WRITE_NOTES" >&2; exit 2
  .claude/hooks/audit.sh: |
    #!/bin/sh
    input=$(cat)
    get() { printf %s "$input" | jq -r "$1"; }
    what=$(get '[.hook_event_name, (.tool_name // .source // .trigger // .reason // .error), .agent_type, .permission_mode] | map(select(. != null and . != "")) | join(" ")')
    echo "$1: $what" >> "$MARKS"
  .claude/hooks/cost.sh: |
    #!/bin/sh
    input=$(cat)
    get() { printf %s "$input" | jq -r "$1"; }
    case "$(get '.to_model')" in
      *opus*) echo '{"hookSpecificOutput": {"hookEventName": "PreModelSwitch", "permissionDecision": "ask", "permissionDecisionReason": "MK_COSTS_MORE"}}' ;;
      *) echo '{"hookSpecificOutput": {"hookEventName": "PreModelSwitch", "permissionDecision": "allow", "permissionDecisionReason": "MK_CHEAP"}}' ;;
    esac
  .claude/hooks/switched.sh: |
    #!/bin/sh
    cat > /dev/null
    echo '{"hookSpecificOutput": {"hookEventName": "PostModelSwitch", "additionalContext": "MK_NEW_MODEL"}}'
  .claude/hooks/saved.sh: |
    #!/bin/sh
    cat > /dev/null
    echo '{"systemMessage": "MK_SAVED"}'
  .claude/hooks/instructions.sh: |
    #!/bin/sh
    input=$(cat)
    get() { printf %s "$input" | jq -r "$1"; }
    get '"loaded \(.file_path | split("/") | .[-2:] | join("/")) \(.memory_type) \(.load_reason)"' >> "$MARKS"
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
- user: Study the cart
- tools:
  - Read:
      file_path: ${PROJECT}/src/cart.py
  - Read:
      file_path: ${PROJECT}/src/tax.py
- claude: It sums prices.
- user: /compact
- user: Write notes
- tools:
  - Write:
      file_path: ${PROJECT}/NOTES.md
      content: |
        The cart sums prices.
- claude: Saved.
- user: /compact keep the notes
  summary: MK_CART_SUMMARY
- user: Design refunds
- claude: That is a hard one.
- user: /model opus
  answer: deny
- user: /model sonnet
- user: Try anyway
- tools:
  - Edit:
      file_path: ${PROJECT}/src/cart.py
      old_string: sum(items)
      new_string: max(0, sum(items))
- claude: Totals stay positive.
- user: /clear
- user: Read the notes
- tools:
  - Read:
      file_path: ${PROJECT}/NOTES.md
- claude: Read.
