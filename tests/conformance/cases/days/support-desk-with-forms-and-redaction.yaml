description: 'A support session over MCP: a managed hook blocks a prompt with a card number, the person fills in a form, replies
  are redacted on screen, and a plugin notifies the terminal of stops and an API error.'
project: none
session:
  permission_mode: default
  plugins:
  - plugins/notify
managed:
  hooks:
    UserPromptSubmit:
    - hooks:
      - type: command
        command: '"$HOME"/org-policy/cards.sh'
files:
  .claude/settings.json:
    permissions:
      allow:
      - mcp__crm
    hooks:
      PreToolUse:
      - matcher: mcp__billing__refund
        hooks:
        - type: command
          command: '"$CLAUDE_PROJECT_DIR"/.claude/hooks/limit.sh'
      PostToolUse:
      - matcher: mcp__crm__.*
        hooks:
        - type: command
          command: '"$CLAUDE_PROJECT_DIR"/.claude/hooks/privacy.sh'
      PostToolUseFailure:
      - hooks:
        - type: command
          command: '"$CLAUDE_PROJECT_DIR"/.claude/hooks/failure-hint.sh'
      ElicitationResult:
      - hooks:
        - type: command
          command: '"$CLAUDE_PROJECT_DIR"/.claude/hooks/forms.sh'
      MessageDisplay:
      - hooks:
        - type: command
          command: '"$CLAUDE_PROJECT_DIR"/.claude/hooks/mask.sh'
  plugins/notify/scripts/notify.sh: |
    #!/bin/sh
    cat > /dev/null
    printf '%s\n' '{"terminalSequence": "\u001b]777;notify;Claude;MK_DONE\u0007"}'
  plugins/notify/scripts/notify-failure.sh: |
    #!/bin/sh
    cat > /dev/null
    printf '%s\n' '{"terminalSequence": "\u001b]777;notify;Claude;MK_API_DOWN\u0007"}'
  plugins/notify/.claude-plugin/plugin.json:
    name: notify
    version: 1.0.0
  plugins/notify/hooks/hooks.json:
    hooks:
      Stop:
      - hooks:
        - type: command
          command: '"${CLAUDE_PLUGIN_ROOT}"/scripts/notify.sh'
      StopFailure:
      - hooks:
        - type: command
          command: '"${CLAUDE_PLUGIN_ROOT}"/scripts/notify-failure.sh'
  .claude/hooks/limit.sh: |
    #!/bin/sh
    input=$(cat)
    get() { printf %s "$input" | jq -r "$1"; }
    [ "$(get .tool_input.amount)" -gt 100 ] || exit 0
    echo '{"hookSpecificOutput": {"hookEventName": "PreToolUse", "permissionDecision": "deny", "permissionDecisionReason": "MK_OVER_THE_LIMIT"}}'
  .claude/hooks/privacy.sh: |
    #!/bin/sh
    cat > /dev/null
    echo '{"systemMessage": "MK_LOOKUP_LOGGED", "hookSpecificOutput": {"hookEventName": "PostToolUse", "additionalContext": "MK_PERSONAL_DATA"}}'
  .claude/hooks/failure-hint.sh: |
    #!/bin/sh
    input=$(cat)
    get() { printf %s "$input" | jq -r "$1"; }
    get '"failed \(.tool_name)"' >> "$MARKS"
    echo '{"hookSpecificOutput": {"hookEventName": "PostToolUseFailure", "additionalContext": "MK_HINT: see docs/troubleshooting.md"}}'
  .claude/hooks/forms.sh: |
    #!/bin/sh
    input=$(cat)
    get() { printf %s "$input" | jq -r "$1"; }
    get '"form \(.mcp_server_name) \(.action)"' >> "$MARKS"
  .claude/hooks/mask.sh: |
    #!/bin/sh
    input=$(cat)
    get() { printf %s "$input" | jq -r "$1"; }
    case "$(get '.delta')" in
      *@*) echo '{"hookSpecificOutput": {"hookEventName": "MessageDisplay", "displayContent": "MK_ADDRESS_HIDDEN"}}' ;;
    esac
  ~/org-policy/cards.sh: |
    #!/bin/sh
    input=$(cat)
    get() { printf %s "$input" | jq -r "$1"; }
    case "$(get '.prompt')" in
      *4111*) echo '{"decision": "block", "reason": "MK_CARD_NUMBER"}' ;;
    esac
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
- user: Refund card 4111 1111 1111 1111
- user: Look up order 77
- tools:
  - mcp__crm__find:
      order: '77'
    output: MK_CUSTOMER a@example.com
- claude: It belongs to a@example.com.
- user: Refund it
- tools:
  - mcp__billing__refund:
      amount: 250
- tools:
  - mcp__billing__refund:
      amount: 90
    output: MK_REFUNDED
- claude: Ninety is refunded.
- user: Close the ticket
- tools:
  - mcp__crm__close:
      ticket: T9
    elicit:
      message: Why is it closed?
      requested_schema:
        type: object
        properties:
          why:
            type: string
      action: accept
      content:
        why: refunded
- api_error: server_error
- user: Send the survey
- tools:
  - mcp__crm__survey:
      ticket: T9
    error: MK_SURVEY_DOWN
- claude: The survey service is down.
- user: Leave it
- claude: Left.
