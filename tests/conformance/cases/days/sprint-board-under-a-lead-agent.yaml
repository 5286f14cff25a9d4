description: A session agent runs a task list. Hooks demand ticket numbers, refuse to close a task while tests fail, and follow
  the work into a subagent and past a compaction.
project: none
session:
  mode: print
  permission_mode: acceptEdits
  agent: lead
  name: sprint-14
  env:
    CLAUDE_CODE_ENABLE_TODO_TOOLS: '1'
files:
  .claude/agents/lead.md: |
    ---
    name: lead
    description: Leads the work
    hooks:
      PreToolUse:
      - matcher: Bash
        hooks:
        - type: command
          command: '"$CLAUDE_PROJECT_DIR"/.claude/hooks/guard.sh'
      Stop:
      - hooks:
        - type: command
          command: '"$CLAUDE_PROJECT_DIR"/.claude/hooks/audit.sh lead'
    ---
    Run the sprint.
  .claude/settings.json:
    permissions:
      allow:
      - Bash(./ci/test)
    hooks:
      TaskCreated:
      - hooks:
        - type: command
          command: '"$CLAUDE_PROJECT_DIR"/.claude/hooks/ticket-number.sh'
      TaskCompleted:
      - hooks:
        - type: command
          command: '"$CLAUDE_PROJECT_DIR"/.claude/hooks/done-check.sh'
      PostToolUse:
      - matcher: TaskCreate|TaskUpdate
        hooks:
        - type: command
          command: '"$CLAUDE_PROJECT_DIR"/.claude/hooks/audit.sh board'
      SessionStart:
      - matcher: compact
        hooks:
        - type: command
          command: '"$CLAUDE_PROJECT_DIR"/.claude/hooks/brief.sh'
      SubagentStop:
      - hooks:
        - type: command
          command: '"$CLAUDE_PROJECT_DIR"/.claude/hooks/audit.sh audit'
  .claude/hooks/guard.sh: |
    #!/bin/sh
    input=$(cat)
    get() { printf %s "$input" | jq -r "$1"; }
    case "$(get '.tool_input.command')" in
      *'push --force'*|*'push -f'*) echo "MK_FORCE_PUSH: force pushes are not allowed" >&2; exit 2 ;;
      *'rm -rf'*) echo '{"hookSpecificOutput": {"hookEventName": "PreToolUse", "permissionDecision": "deny", "permissionDecisionReason": "MK_RM_RF: delete files one by one"}}' ;;
    esac
  .claude/hooks/audit.sh: |
    #!/bin/sh
    input=$(cat)
    get() { printf %s "$input" | jq -r "$1"; }
    what=$(get '[.hook_event_name, (.tool_name // .source // .trigger // .reason // .error), .agent_type, .permission_mode] | map(select(. != null and . != "")) | join(" ")')
    echo "$1: $what" >> "$MARKS"
  .claude/hooks/ticket-number.sh: |
    #!/bin/sh
    input=$(cat)
    get() { printf %s "$input" | jq -r "$1"; }
    case "$(get '.task_subject')" in
      SHOP-*) exit 0 ;;
      *) echo "MK_NEEDS_TICKET" >&2; exit 2 ;;
    esac
  .claude/hooks/done-check.sh: |
    #!/bin/sh
    input=$(cat)
    get() { printf %s "$input" | jq -r "$1"; }
    get '"closing \(.task_id) \(.task_subject)"' >> "$MARKS"
    grep -rq FIXME "$CLAUDE_PROJECT_DIR/src" || exit 0
    echo "MK_NOT_DONE" >&2; exit 2
  .claude/hooks/brief.sh: |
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
- user: Plan the sprint
- tools:
  - TaskCreate:
      subject: SHOP-1 Coupons
      description: Part of the sprint
- tools:
  - TaskCreate:
      subject: Tidy things
      description: Part of the sprint
- tools:
  - TaskCreate:
      subject: SHOP-2 Receipts
      description: Part of the sprint
- claude: Two tasks are on the board.
- user: Do coupons
- tools:
  - TaskUpdate:
      taskId: '1'
      status: in_progress
- tools:
  - Write:
      file_path: ${PROJECT}/src/coupon.py
      content: |
        CODES = []  # FIXME
- tools:
  - TaskUpdate:
      taskId: '1'
      status: completed
- tools:
  - Bash:
      command: ./ci/test
    output: MK_TEST_FAILED test_total
    exit_code: 1
- tools:
  - Agent:
      description: Finish the coupon
      prompt: Finish the coupon module
      subagent_type: general-purpose
      run_in_background: false
    steps:
    - tools:
      - Read:
          file_path: ${PROJECT}/src/coupon.py
    - tools:
      - Edit:
          file_path: ${PROJECT}/src/coupon.py
          old_string: '[]  # FIXME'
          new_string: '["WELCOME"]'
    - tools:
      - Bash:
          command: rm -rf build
      - Bash:
          command: ./ci/test
        output: 4 passed
    - claude: MK_COUPONS_DONE
- tools:
  - TaskUpdate:
      taskId: '1'
      status: completed
- claude: Coupons are done.
- user: /compact
  summary: MK_BOARD_SUMMARY
- user: Drop receipts, and add refunds
- tools:
  - TaskUpdate:
      taskId: '3'
      status: deleted
- tools:
  - TaskCreate:
      subject: SHOP-3 Refunds
      description: Part of the sprint
- tools:
  - TaskUpdate:
      taskId: '4'
      status: completed
- claude: The board is up to date.
