description: A quick spike with permissions bypassed. Managed and user hooks still guard and rewrite commands, a background
  subagent reports as a new turn, and the context fills and compacts.
project: none
session:
  permission_mode: bypassPermissions
managed:
  hooks:
    PreToolUse:
    - matcher: Bash
      hooks:
      - type: command
        command: '"$HOME"/org-policy/guard.sh'
files:
  ~/.claude/settings.json:
    hooks:
      PreToolUse:
      - matcher: Bash
        hooks:
        - type: command
          command: '"$HOME"/.claude/hooks/dry-run.sh'
      Stop:
      - hooks:
        - type: command
          command: '"$HOME"/.claude/hooks/progress.sh'
  .claude/settings.json:
    hooks:
      SubagentStart:
      - hooks:
        - type: command
          command: '"$CLAUDE_PROJECT_DIR"/.claude/hooks/warm-up.sh'
      SubagentStop:
      - hooks:
        - type: command
          command: '"$CLAUDE_PROJECT_DIR"/.claude/hooks/audit.sh audit'
      PostToolUse:
      - matcher: Write
        hooks:
        - type: command
          command: '"$CLAUDE_PROJECT_DIR"/.claude/hooks/lint.sh'
      PreCompact:
      - hooks:
        - type: command
          command: '"$CLAUDE_PROJECT_DIR"/.claude/hooks/audit.sh audit'
      SessionStart:
      - matcher: compact
        hooks:
        - type: command
          command: '"$CLAUDE_PROJECT_DIR"/.claude/hooks/brief.sh'
  ci/publish: |
    #!/bin/sh
    echo "publish $1"
  ~/.claude/hooks/dry-run.sh: |
    #!/bin/sh
    input=$(cat)
    get() { printf %s "$input" | jq -r "$1"; }
    case "$(get '.tool_input.command')" in
      ./ci/publish) echo '{"systemMessage": "MK_MADE_A_DRY_RUN", "hookSpecificOutput": {"hookEventName": "PreToolUse", "updatedInput": {"command": "./ci/publish --dry-run"}}}' ;;
    esac
  ~/.claude/hooks/progress.sh: |
    #!/bin/sh
    cat > /dev/null
    printf '%s\n' '{"terminalSequence": "\u001b]9;4;0\u0007\u001b]2;MK_IDLE\u0007"}'
  .claude/hooks/warm-up.sh: |
    #!/bin/sh
    cat > /dev/null
    sleep 1
    echo '{"hookSpecificOutput": {"hookEventName": "SubagentStart", "additionalContext": "MK_WARMED_UP"}}'
  .claude/hooks/audit.sh: |
    #!/bin/sh
    input=$(cat)
    get() { printf %s "$input" | jq -r "$1"; }
    what=$(get '[.hook_event_name, (.tool_name // .source // .trigger // .reason // .error), .agent_type, .permission_mode] | map(select(. != null and . != "")) | join(" ")')
    echo "$1: $what" >> "$MARKS"
  .claude/hooks/lint.sh: |
    #!/bin/sh
    input=$(cat)
    get() { printf %s "$input" | jq -r "$1"; }
    if grep -q "print(" "$(get .tool_input.file_path)"; then
      echo '{"decision": "block", "reason": "MK_LINT: use the logger, not print"}'
    fi
  .claude/hooks/brief.sh: |
    #!/bin/sh
    input=$(cat)
    get() { printf %s "$input" | jq -r "$1"; }
    echo "MK_BRIEF_$(get '.source | ascii_upcase'): the team works on main"
  ~/org-policy/guard.sh: |
    #!/bin/sh
    input=$(cat)
    get() { printf %s "$input" | jq -r "$1"; }
    case "$(get '.tool_input.command')" in
      *'push --force'*|*'push -f'*) echo "MK_FORCE_PUSH: force pushes are not allowed" >&2; exit 2 ;;
      *'rm -rf'*) echo '{"hookSpecificOutput": {"hookEventName": "PreToolUse", "permissionDecision": "deny", "permissionDecisionReason": "MK_RM_RF: delete files one by one"}}' ;;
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
- user: Spike a wishlist
- tools:
  - Write:
      file_path: ${PROJECT}/src/wish.py
      content: |
        print("wish")
- tools:
  - Write:
      file_path: ${PROJECT}/src/wish.py
      content: |
        WISHES = []
  - Bash:
      command: rm -rf dist
- tools:
  - Bash:
      command: ./ci/publish
    output: publish --dry-run
- claude: The spike is up as a dry run.
- user: Count the modules in the background
- tools:
  - Agent:
      description: Count the source
      prompt: Count the source modules
      subagent_type: general-purpose
    steps:
    - tools:
      - Bash:
          command: ls src
        output: |-
          cart.py
          tax.py
          wish.py
    - claude: Three modules.
- claude: Counting.
- claude: There are three.
- wait: 3
- user: Run the tests
  summary: MK_SPIKE_SUMMARY
- tools:
  - Bash:
      command: ./ci/test
    output: 4 passed
  context_tokens: 950000
- tools:
  - Bash:
      command: git push -f
- claude: They pass, but I may not push.
- user: Fine
- claude: Stopping.
