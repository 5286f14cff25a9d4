description: Async hooks run the tests after edits and report with the next prompt, a rewake hook starts a turn when a scan
  fails, and a batch hook ends a turn that changes too many files.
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
      PostToolUse:
      - matcher: Edit
        hooks:
        - type: command
          command: '"$CLAUDE_PROJECT_DIR"/.claude/hooks/tests-later.sh'
          async: true
      - matcher: Write
        hooks:
        - type: command
          command: '"$CLAUDE_PROJECT_DIR"/.claude/hooks/scan-later.sh'
          asyncRewake: true
          if: Write(requirements.txt)
      PostToolBatch:
      - hooks:
        - type: command
          command: '"$CLAUDE_PROJECT_DIR"/.claude/hooks/batch-size.sh'
      UserPromptSubmit:
      - hooks:
        - type: command
          command: '"$CLAUDE_PROJECT_DIR"/.claude/hooks/audit.sh audit'
      PreToolUse:
      - matcher: Bash
        hooks:
        - type: command
          command: '"$CLAUDE_PROJECT_DIR"/.claude/hooks/guard.sh'
  ~/.claude/settings.json:
    hooks:
      Stop:
      - hooks:
        - type: command
          command: '"$HOME"/.claude/hooks/audit.sh user'
  .claude/hooks/tests-later.sh: |
    #!/bin/sh
    cat > /dev/null
    sleep 1
    if grep -rq FIXME "$CLAUDE_PROJECT_DIR/src"; then
      echo '{"hookSpecificOutput": {"hookEventName": "PostToolUse", "additionalContext": "MK_ASYNC_RED"}}'
    else
      echo '{"hookSpecificOutput": {"hookEventName": "PostToolUse", "additionalContext": "MK_ASYNC_GREEN"}}'
    fi
  .claude/hooks/scan-later.sh: |
    #!/bin/sh
    input=$(cat)
    get() { printf %s "$input" | jq -r "$1"; }
    sleep 1
    echo scanned >> "$MARKS"
    grep -q "==0" "$(get .tool_input.file_path)" || exit 0
    echo "MK_OLD_DEPENDENCY" >&2; exit 2
  .claude/hooks/batch-size.sh: |
    #!/bin/sh
    input=$(cat)
    get() { printf %s "$input" | jq -r "$1"; }
    [ "$(get '[.tool_calls[] | select(.tool_name == "Write")] | length')" -gt 2 ] || exit 0
    echo '{"decision": "block", "reason": "MK_TOO_MANY_FILES"}'
  .claude/hooks/audit.sh: |
    #!/bin/sh
    input=$(cat)
    get() { printf %s "$input" | jq -r "$1"; }
    what=$(get '[.hook_event_name, (.tool_name // .source // .trigger // .reason // .error), .agent_type, .permission_mode] | map(select(. != null and . != "")) | join(" ")')
    echo "$1: $what" >> "$MARKS"
  .claude/hooks/guard.sh: |
    #!/bin/sh
    input=$(cat)
    get() { printf %s "$input" | jq -r "$1"; }
    case "$(get '.tool_input.command')" in
      *'push --force'*|*'push -f'*) echo "MK_FORCE_PUSH: force pushes are not allowed" >&2; exit 2 ;;
      *'rm -rf'*) echo '{"hookSpecificOutput": {"hookEventName": "PreToolUse", "permissionDecision": "deny", "permissionDecisionReason": "MK_RM_RF: delete files one by one"}}' ;;
    esac
  ~/.claude/hooks/audit.sh: |
    #!/bin/sh
    input=$(cat)
    get() { printf %s "$input" | jq -r "$1"; }
    what=$(get '[.hook_event_name, (.tool_name // .source // .trigger // .reason // .error), .agent_type, .permission_mode] | map(select(. != null and . != "")) | join(" ")')
    echo "$1: $what" >> "$MARKS"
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
- user: Start on rounding
- tools:
  - Read:
      file_path: ${PROJECT}/src/cart.py
- tools:
  - Edit:
      file_path: ${PROJECT}/src/cart.py
      old_string: sum(items)
      new_string: 'sum(items)  # FIXME round'
- claude: Started.
- wait: 2
- user: Carry on
- tools:
  - Bash:
      command: ./ci/test
    output: MK_TEST_FAILED test_total
    exit_code: 1
- tools:
  - Edit:
      file_path: ${PROJECT}/src/cart.py
      old_string: 'sum(items)  # FIXME round'
      new_string: round(sum(items), 2)
- claude: Rounded.
- wait: 2
- user: Pin the dependencies
- tools:
  - Write:
      file_path: ${PROJECT}/requirements.txt
      content: |
        money==0.1
- claude: Pinned.
- wait: 3
- user: Upgrade it
- tools:
  - Write:
      file_path: ${PROJECT}/requirements.txt
      content: |
        money==2.0
- claude: Upgraded.
- wait: 3
- user: Scaffold the docs
- tools:
  - Write:
      file_path: ${PROJECT}/docs/a.md
      content: |
        a
  - Write:
      file_path: ${PROJECT}/docs/b.md
      content: |
        b
  - Write:
      file_path: ${PROJECT}/docs/c.md
      content: |
        c
- claude: Scaffolded.
- user: That is enough
- claude: Stopping here.
