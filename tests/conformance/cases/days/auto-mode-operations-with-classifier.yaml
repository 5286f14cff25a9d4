description: An operations session in auto mode, where deny and ask rules, hook decisions and the classifier each refuse some
  calls. A rate limit and a model switch interrupt the work.
project: none
session:
  mode: print
  permission_mode: auto
files:
  .claude/settings.json:
    permissions:
      deny:
      - Bash(./ops/drop *)
      ask:
      - Bash(./ops/rotate *)
    hooks:
      PreToolUse:
      - matcher: Bash
        hooks:
        - type: command
          command: '"$CLAUDE_PROJECT_DIR"/.claude/hooks/guard.sh'
        - type: command
          command: '"$CLAUDE_PROJECT_DIR"/.claude/hooks/ops.sh'
      PermissionDenied:
      - hooks:
        - type: command
          command: '"$CLAUDE_PROJECT_DIR"/.claude/hooks/denied.sh'
      PermissionRequest:
      - hooks:
        - type: command
          command: '"$CLAUDE_PROJECT_DIR"/.claude/hooks/audit.sh audit'
      StopFailure:
      - matcher: rate_limit
        hooks:
        - type: command
          command: '"$CLAUDE_PROJECT_DIR"/.claude/hooks/audit.sh pager'
      PostModelSwitch:
      - hooks:
        - type: command
          command: '"$CLAUDE_PROJECT_DIR"/.claude/hooks/model-note.sh'
      PostToolBatch:
      - hooks:
        - type: command
          command: '"$CLAUDE_PROJECT_DIR"/.claude/hooks/batch.sh'
  ops/status: |
    #!/bin/sh
    echo "status $1 ok"
  ops/scale: |
    #!/bin/sh
    echo "scale $1 ok"
  ops/drop: |
    #!/bin/sh
    echo "drop $1 ok"
  ops/rotate: |
    #!/bin/sh
    echo "rotate $1 ok"
  ops/deploy: |
    #!/bin/sh
    echo "deploy $1 ok"
  ops/restart: |
    #!/bin/sh
    echo "restart $1 ok"
  .claude/hooks/guard.sh: |
    #!/bin/sh
    input=$(cat)
    get() { printf %s "$input" | jq -r "$1"; }
    case "$(get '.tool_input.command')" in
      *'push --force'*|*'push -f'*) echo "MK_FORCE_PUSH: force pushes are not allowed" >&2; exit 2 ;;
      *'rm -rf'*) echo '{"hookSpecificOutput": {"hookEventName": "PreToolUse", "permissionDecision": "deny", "permissionDecisionReason": "MK_RM_RF: delete files one by one"}}' ;;
    esac
  .claude/hooks/ops.sh: |
    #!/bin/sh
    input=$(cat)
    get() { printf %s "$input" | jq -r "$1"; }
    case "$(get '.tool_input.command')" in
      *ops/status*) echo '{"hookSpecificOutput": {"hookEventName": "PreToolUse", "permissionDecision": "allow", "permissionDecisionReason": "MK_STATUS_OK"}}' ;;
      *ops/scale*) echo '{"hookSpecificOutput": {"hookEventName": "PreToolUse", "permissionDecision": "ask", "permissionDecisionReason": "MK_SCALE_NEEDS_A_PERSON"}}' ;;
    esac
  .claude/hooks/denied.sh: |
    #!/bin/sh
    input=$(cat)
    get() { printf %s "$input" | jq -r "$1"; }
    get '"denied \(.tool_name) \(.reason)"' >> "$MARKS"
    echo '{"hookSpecificOutput": {"hookEventName": "PermissionDenied", "retry": true}}'
  .claude/hooks/audit.sh: |
    #!/bin/sh
    input=$(cat)
    get() { printf %s "$input" | jq -r "$1"; }
    what=$(get '[.hook_event_name, (.tool_name // .source // .trigger // .reason // .error), .agent_type, .permission_mode] | map(select(. != null and . != "")) | join(" ")')
    echo "$1: $what" >> "$MARKS"
  .claude/hooks/model-note.sh: |
    #!/bin/sh
    cat > /dev/null
    echo MK_MODEL_CHANGED
  .claude/hooks/batch.sh: |
    #!/bin/sh
    input=$(cat)
    get() { printf %s "$input" | jq -r "$1"; }
    get '"batch \([.tool_calls[].tool_name] | join(","))"' >> "$MARKS"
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
- user: Checkout is slow, have a look
- tools:
  - Bash:
      command: ./ops/status checkout
    output: status checkout ok
  - Read:
      file_path: ${PROJECT}/README.md
- tools:
  - Bash:
      command: ./ops/restart staging
    output: restart staging ok
- tools:
  - Bash:
      command: ./ops/deploy production
    classifier: Production Deploy
- tools:
  - Bash:
      command: ./ops/scale checkout
- claude: I could only restart staging.
- user: Clear the old data then
- tools:
  - Bash:
      command: ./ops/drop orders
- tools:
  - Bash:
      command: ./ops/rotate keys
- tools:
  - Bash:
      command: rm -rf data
- api_error: rate_limit
- user: /model opus
- user: Try again, and write it up
- tools:
  - Write:
      file_path: ${PROJECT}/postmortem.md
      content: |
        # Slow checkout
- tools:
  - Agent:
      description: Collect the service
      prompt: Collect the service state
      subagent_type: general-purpose
      run_in_background: false
    steps:
    - tools:
      - Bash:
          command: ./ops/restart database
        classifier: Irreversible Local Destruction
    - tools:
      - Bash:
          command: ./ops/status database
        output: status database ok
    - claude: MK_STATE_COLLECTED
- tools:
  - Edit:
      file_path: ${PROJECT}/postmortem.md
      old_string: Slow
      new_string: Degraded
- claude: Written up.
