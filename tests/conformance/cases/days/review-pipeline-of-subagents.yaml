description: A change goes through a read-only reviewer, a test writer and a background audit. Frontmatter hooks, settings
  hooks and subagent gates each apply in their own place.
project: none
session:
  mode: print
  permission_mode: acceptEdits
files:
  .claude/agents/reviewer.md: |
    ---
    name: reviewer
    description: Reviews code
    hooks:
      PreToolUse:
      - matcher: Edit|Write
        hooks:
        - type: command
          command: '"$CLAUDE_PROJECT_DIR"/.claude/hooks/read-only.sh'
      Stop:
      - hooks:
        - type: command
          command: '"$CLAUDE_PROJECT_DIR"/.claude/hooks/verdict.sh'
    ---
    Review the change.
  .claude/agents/tester.md: |
    ---
    name: tester
    description: Writes tests
    tools: Read, Write, Bash
    hooks:
      PostToolUse:
      - matcher: Write
        hooks:
        - type: command
          command: '"$CLAUDE_PROJECT_DIR"/.claude/hooks/lint.sh'
    ---
    Write tests.
  .claude/settings.json:
    permissions:
      allow:
      - Bash(./ci/test)
    hooks:
      SubagentStart:
      - matcher: reviewer
        hooks:
        - type: command
          command: '"$CLAUDE_PROJECT_DIR"/.claude/hooks/checklist.sh'
      - hooks:
        - type: command
          command: '"$CLAUDE_PROJECT_DIR"/.claude/hooks/audit.sh audit'
      SubagentStop:
      - hooks:
        - type: command
          command: '"$CLAUDE_PROJECT_DIR"/.claude/hooks/audit.sh audit'
      PreToolUse:
      - matcher: Bash
        hooks:
        - type: command
          command: '"$CLAUDE_PROJECT_DIR"/.claude/hooks/guard.sh'
      - matcher: Task
        hooks:
        - type: command
          command: '"$CLAUDE_PROJECT_DIR"/.claude/hooks/agent-policy.sh'
      PostToolUse:
      - matcher: Agent
        hooks:
        - type: command
          command: '"$CLAUDE_PROJECT_DIR"/.claude/hooks/after-agent.sh'
      PostToolUseFailure:
      - hooks:
        - type: command
          command: '"$CLAUDE_PROJECT_DIR"/.claude/hooks/failure-hint.sh'
      Stop:
      - hooks:
        - type: command
          command: '"$CLAUDE_PROJECT_DIR"/.claude/hooks/pending.sh'
  .claude/hooks/read-only.sh: |
    #!/bin/sh
    cat > /dev/null
    echo "MK_READ_ONLY: reviewers do not edit" >&2; exit 2
  .claude/hooks/verdict.sh: |
    #!/bin/sh
    input=$(cat)
    get() { printf %s "$input" | jq -r "$1"; }
    [ "$(get .stop_hook_active)" = true ] && exit 0
    case "$(get '.last_assistant_message')" in
      *VERDICT*) exit 0 ;;
      *) echo '{"decision": "block", "reason": "MK_NEED_VERDICT"}' ;;
    esac
  .claude/hooks/lint.sh: |
    #!/bin/sh
    input=$(cat)
    get() { printf %s "$input" | jq -r "$1"; }
    if grep -q "print(" "$(get .tool_input.file_path)"; then
      echo '{"decision": "block", "reason": "MK_LINT: use the logger, not print"}'
    fi
  .claude/hooks/checklist.sh: |
    #!/bin/sh
    cat > /dev/null
    echo '{"hookSpecificOutput": {"hookEventName": "SubagentStart", "additionalContext": "MK_CHECKLIST"}}'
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
  .claude/hooks/agent-policy.sh: |
    #!/bin/sh
    input=$(cat)
    get() { printf %s "$input" | jq -r "$1"; }
    case "$(get '.tool_input.subagent_type')" in
      Plan) echo '{"hookSpecificOutput": {"hookEventName": "PreToolUse", "permissionDecision": "deny", "permissionDecisionReason": "MK_NO_PLANNERS"}}' ;;
    esac
  .claude/hooks/after-agent.sh: |
    #!/bin/sh
    cat > /dev/null
    echo '{"hookSpecificOutput": {"hookEventName": "PostToolUse", "additionalContext": "MK_VERIFY_REPORT"}}'
  .claude/hooks/failure-hint.sh: |
    #!/bin/sh
    input=$(cat)
    get() { printf %s "$input" | jq -r "$1"; }
    get '"failed \(.tool_name)"' >> "$MARKS"
    echo '{"hookSpecificOutput": {"hookEventName": "PostToolUseFailure", "additionalContext": "MK_HINT: see docs/troubleshooting.md"}}'
  .claude/hooks/pending.sh: |
    #!/bin/sh
    input=$(cat)
    get() { printf %s "$input" | jq -r "$1"; }
    get '"stop with \(.background_tasks | length) running"' >> "$MARKS"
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
- user: Add discounts and get it reviewed
- tools:
  - Write:
      file_path: ${PROJECT}/src/discount.py
      content: |
        def off(p):
            return p  # FIXME
- tools:
  - Agent:
      description: Review the discount
      prompt: Review the discount module
      subagent_type: reviewer
      run_in_background: false
    steps:
    - tools:
      - Read:
          file_path: ${PROJECT}/src/discount.py
      - Read:
          file_path: ${PROJECT}/src/missing.py
    - tools:
      - Edit:
          file_path: ${PROJECT}/src/discount.py
          old_string: return p
          new_string: return 0
    - tools:
      - Bash:
          command: ./ci/test
        output: MK_TEST_FAILED test_total
        exit_code: 1
    - claude: It is unfinished.
    - claude: VERDICT MK_CHANGES_NEEDED
- tools:
  - Edit:
      file_path: ${PROJECT}/src/discount.py
      old_string: 'p  # FIXME'
      new_string: p * 0.9
- tools:
  - Agent:
      description: Plan the test
      prompt: Plan the test suite
      subagent_type: Plan
      run_in_background: false
    steps:
    - claude: A plan.
- tools:
  - Agent:
      description: Write tests for
      prompt: Write tests for discounts
      subagent_type: tester
      run_in_background: false
    steps:
    - tools:
      - Write:
          file_path: ${PROJECT}/tests/test_off.py
          content: |
            print(1)
    - tools:
      - Write:
          file_path: ${PROJECT}/tests/test_off.py
          content: |
            assert True
      - Bash:
          command: rm -rf .cache
    - tools:
      - Edit:
          file_path: ${PROJECT}/tests/test_off.py
          old_string: 'True'
          new_string: '1'
    - tools:
      - Bash:
          command: ./ci/test
        output: 4 passed
    - claude: MK_TESTS_WRITTEN
- claude: Reviewed and tested.
- user: Audit the licences meanwhile
- tools:
  - Agent:
      description: Audit the licence
      prompt: Audit the licence headers
      subagent_type: general-purpose
      run_in_background: true
    steps:
    - tools:
      - Bash:
          command: grep -r Licence src
        exit_code: 1
    - claude: MK_NO_HEADERS
- claude: The audit is running.
- tools:
  - Write:
      file_path: ${PROJECT}/LICENCE
      content: |
        MIT
- claude: I added a licence.
- user: One last review
- tools:
  - Agent:
      description: Check the final
      prompt: Check the final state
      subagent_type: reviewer
      run_in_background: false
    steps:
    - tools:
      - Bash:
          command: ./ci/test
        output: 4 passed
    - claude: VERDICT MK_APPROVED
- claude: Approved.
