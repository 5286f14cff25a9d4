description: An incident is handled through three MCP servers. Hooks approve, rewrite and redact their calls, and answer or
  override the forms that they raise.
project: none
session:
  mode: print
  permission_mode: default
files:
  .claude/settings.json:
    permissions:
      allow:
      - mcp__tracker
      deny:
      - mcp__tracker__purge
    hooks:
      PreToolUse:
      - matcher: mcp__db__.*
        hooks:
        - type: command
          command: '"$CLAUDE_PROJECT_DIR"/.claude/hooks/sql-guard.sh'
      - matcher: mcp__.*
        hooks:
        - type: command
          command: '"$CLAUDE_PROJECT_DIR"/.claude/hooks/audit.sh audit'
      PostToolUse:
      - matcher: mcp__db__query
        hooks:
        - type: command
          command: '"$CLAUDE_PROJECT_DIR"/.claude/hooks/mask.sh'
      PostToolUseFailure:
      - matcher: mcp__.*
        hooks:
        - type: command
          command: '"$CLAUDE_PROJECT_DIR"/.claude/hooks/failure-hint.sh'
      PermissionRequest:
      - matcher: mcp__pager__.*
        hooks:
        - type: command
          command: '"$CLAUDE_PROJECT_DIR"/.claude/hooks/pager-policy.sh'
      Elicitation:
      - matcher: pager
        hooks:
        - type: command
          command: '"$CLAUDE_PROJECT_DIR"/.claude/hooks/on-call.sh'
      ElicitationResult:
      - matcher: tracker
        hooks:
        - type: command
          command: '"$CLAUDE_PROJECT_DIR"/.claude/hooks/priority.sh'
      Notification:
      - hooks:
        - type: command
          command: '"$CLAUDE_PROJECT_DIR"/.claude/hooks/notify.sh'
  ~/.claude/settings.json:
    hooks:
      SessionStart:
      - hooks:
        - type: command
          command: '"$HOME"/.claude/hooks/brief.sh'
  .claude/hooks/sql-guard.sh: |
    #!/bin/sh
    input=$(cat)
    get() { printf %s "$input" | jq -r "$1"; }
    case "$(get '.tool_input.sql')" in
      delete*|drop*) echo '{"hookSpecificOutput": {"hookEventName": "PreToolUse", "permissionDecision": "deny", "permissionDecisionReason": "MK_READ_ONLY_DB"}}' ;;
      *limit*) echo '{"hookSpecificOutput": {"hookEventName": "PreToolUse", "permissionDecision": "allow", "permissionDecisionReason": "bounded"}}' ;;
      *) get '{hookSpecificOutput: {hookEventName: "PreToolUse", permissionDecision: "allow", updatedInput: {sql: (.tool_input.sql + " limit 10")}}}' ;;
    esac
  .claude/hooks/audit.sh: |
    #!/bin/sh
    input=$(cat)
    get() { printf %s "$input" | jq -r "$1"; }
    what=$(get '[.hook_event_name, (.tool_name // .source // .trigger // .reason // .error), .agent_type, .permission_mode] | map(select(. != null and . != "")) | join(" ")')
    echo "$1: $what" >> "$MARKS"
  .claude/hooks/mask.sh: |
    #!/bin/sh
    input=$(cat)
    get() { printf %s "$input" | jq -r "$1"; }
    case "$(get '.tool_response | tostring')" in
      *@*) echo '{"hookSpecificOutput": {"hookEventName": "PostToolUse", "updatedToolOutput": [{"type": "text", "text": "MK_MASKED_ROWS"}]}}' ;;
    esac
  .claude/hooks/failure-hint.sh: |
    #!/bin/sh
    input=$(cat)
    get() { printf %s "$input" | jq -r "$1"; }
    get '"failed \(.tool_name)"' >> "$MARKS"
    echo '{"hookSpecificOutput": {"hookEventName": "PostToolUseFailure", "additionalContext": "MK_HINT: see docs/troubleshooting.md"}}'
  .claude/hooks/pager-policy.sh: |
    #!/bin/sh
    input=$(cat)
    get() { printf %s "$input" | jq -r "$1"; }
    case "$(get '.tool_name')" in
      *ack) echo '{"hookSpecificOutput": {"hookEventName": "PermissionRequest", "decision": {"behavior": "allow"}}}' ;;
      *) echo '{"hookSpecificOutput": {"hookEventName": "PermissionRequest", "decision": {"behavior": "deny", "message": "MK_ONLY_ON_CALL_RESOLVES"}}}' ;;
    esac
  .claude/hooks/on-call.sh: |
    #!/bin/sh
    cat > /dev/null
    echo '{"hookSpecificOutput": {"hookEventName": "Elicitation", "action": "accept", "content": {"team": "MK_ON_CALL"}}}'
  .claude/hooks/priority.sh: |
    #!/bin/sh
    input=$(cat)
    get() { printf %s "$input" | jq -r "$1"; }
    case "$(get '.content.priority')" in
      P0) echo '{"hookSpecificOutput": {"hookEventName": "ElicitationResult", "action": "accept", "content": {"priority": "MK_P1"}}}' ;;
    esac
  .claude/hooks/notify.sh: |
    #!/bin/sh
    input=$(cat)
    get() { printf %s "$input" | jq -r "$1"; }
    get '"notified \(.notification_type)"' >> "$MARKS"
  ~/.claude/hooks/brief.sh: |
    #!/bin/sh
    input=$(cat)
    get() { printf %s "$input" | jq -r "$1"; }
    echo "MK_BRIEF_$(get '.source | ascii_upcase'): the team works on main"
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
- user: We have a checkout alert
- tools:
  - mcp__pager__ack:
      alert: A7
    elicit:
      message: Which team takes it?
      requested_schema:
        type: object
        properties:
          team:
            type: string
      action: accept
      content:
        team: MK_PERSON_TEAM
- tools:
  - mcp__db__query:
      sql: select email from users
    output: MK_RAW a@example.com
- tools:
  - mcp__db__count:
      sql: select count(*) from orders limit 1
    output: MK_COUNT 42
- tools:
  - mcp__db__query:
      sql: delete from orders
- tools:
  - mcp__db__explain:
      sql: select 1 limit 1
    error: MK_DB_TIMEOUT
- claude: The database is overloaded.
- user: File tickets
- tools:
  - mcp__tracker__create:
      title: Slow checkout
    elicit:
      message: Priority of the outage?
      requested_schema:
        type: object
        properties:
          priority:
            type: string
      action: accept
      content:
        priority: P0
- tools:
  - mcp__tracker__create:
      title: Add an index
    elicit:
      message: Priority of the follow-up?
      requested_schema:
        type: object
        properties:
          priority:
            type: string
      action: decline
- claude: One is filed.
- user: /compact
  summary: MK_INCIDENT_SUMMARY
- user: Close it out
- tools:
  - mcp__pager__resolve:
      alert: A7
  - mcp__tracker__comment:
      text: Mitigated
    output: MK_COMMENTED
- tools:
  - mcp__tracker__purge:
      all: true
- claude: The on-call engineer must resolve it.
