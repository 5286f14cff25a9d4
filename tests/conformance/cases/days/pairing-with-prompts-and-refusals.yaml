description: A person approves and refuses calls in default mode, while hooks ask about migrations, approve the tests, guard
  pushes, gate the stop and ring the terminal.
project: none
session:
  permission_mode: default
files:
  .claude/settings.json:
    permissions:
      allow:
      - Bash(./db/migrate *)
    hooks:
      PreToolUse:
      - matcher: Bash
        hooks:
        - type: command
          command: '"$CLAUDE_PROJECT_DIR"/.claude/hooks/guard.sh'
        - type: command
          command: '"$CLAUDE_PROJECT_DIR"/.claude/hooks/migrations.sh'
          if: Bash(./db/migrate *)
      PermissionRequest:
      - matcher: Bash
        hooks:
        - type: command
          command: '"$CLAUDE_PROJECT_DIR"/.claude/hooks/tests-are-fine.sh'
      PostToolUse:
      - matcher: Edit|Write
        hooks:
        - type: command
          command: '"$CLAUDE_PROJECT_DIR"/.claude/hooks/format.py'
      PostToolUseFailure:
      - hooks:
        - type: command
          command: '"$CLAUDE_PROJECT_DIR"/.claude/hooks/failure-hint.sh'
      Stop:
      - hooks:
        - type: command
          command: '"$CLAUDE_PROJECT_DIR"/.claude/hooks/test-gate.sh'
  ~/.claude/settings.json:
    hooks:
      Stop:
      - hooks:
        - type: command
          command: '"$HOME"/.claude/hooks/bell.sh'
      Interrupt:
      - hooks:
        - type: command
          command: '"$HOME"/.claude/hooks/audit.sh user'
  db/migrate: |
    #!/bin/sh
    echo "migrated $1"
  .claude/hooks/guard.sh: |
    #!/bin/sh
    input=$(cat)
    get() { printf %s "$input" | jq -r "$1"; }
    case "$(get '.tool_input.command')" in
      *'push --force'*|*'push -f'*) echo "MK_FORCE_PUSH: force pushes are not allowed" >&2; exit 2 ;;
      *'rm -rf'*) echo '{"hookSpecificOutput": {"hookEventName": "PreToolUse", "permissionDecision": "deny", "permissionDecisionReason": "MK_RM_RF: delete files one by one"}}' ;;
    esac
  .claude/hooks/migrations.sh: |
    #!/bin/sh
    cat > /dev/null
    echo '{"hookSpecificOutput": {"hookEventName": "PreToolUse", "permissionDecision": "ask", "permissionDecisionReason": "MK_CHANGES_THE_DATABASE"}}'
  .claude/hooks/tests-are-fine.sh: |
    #!/bin/sh
    input=$(cat)
    get() { printf %s "$input" | jq -r "$1"; }
    case "$(get '.tool_input.command')" in
      ./ci/test) echo '{"hookSpecificOutput": {"hookEventName": "PermissionRequest", "decision": {"behavior": "allow"}}}' ;;
    esac
  .claude/hooks/format.py: |
    #!/usr/bin/env python3
    import json, os, sys
    path = json.load(sys.stdin)["tool_input"]["file_path"]
    old = open(path).read()
    new = "".join(line.rstrip() + "\n" for line in old.splitlines())
    if new != old:
        open(path, "w").write(new)
    with open(os.environ["MARKS"], "a") as marks:
        print("format", os.path.basename(path), "changed" if new != old else "clean", file=marks)
  .claude/hooks/failure-hint.sh: |
    #!/bin/sh
    input=$(cat)
    get() { printf %s "$input" | jq -r "$1"; }
    get '"failed \(.tool_name)"' >> "$MARKS"
    echo '{"hookSpecificOutput": {"hookEventName": "PostToolUseFailure", "additionalContext": "MK_HINT: see docs/troubleshooting.md"}}'
  .claude/hooks/test-gate.sh: |
    #!/bin/sh
    input=$(cat)
    get() { printf %s "$input" | jq -r "$1"; }
    get '"gate active=\(.stop_hook_active)"' >> "$MARKS"
    [ "$(get .stop_hook_active)" = true ] && exit 0
    if grep -rq FIXME "$CLAUDE_PROJECT_DIR/src"; then
      echo "MK_GATE: a FIXME is left in src" >&2; exit 2
    fi
  ~/.claude/hooks/bell.sh: |
    #!/bin/sh
    cat > /dev/null
    printf '%s\n' '{"terminalSequence": "\u001b]9;MK_TURN_OVER\u0007"}'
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
- user: Add shipping costs
- tools:
  - Write:
      file_path: ${PROJECT}/src/shipping.py
      content: "COST = 5  # FIXME \n"
- tools:
  - Bash:
      command: ./ci/test
    output: MK_TEST_FAILED test_total
    exit_code: 1
- claude: Added.
- tools:
  - Edit:
      file_path: ${PROJECT}/src/shipping.py
      old_string: '  # FIXME'
      new_string: ''
- tools:
  - Bash:
      command: ./ci/test
    output: 4 passed
- claude: Cleaned up.
- user: Migrate
- tools:
  - Bash:
      command: ./db/migrate staging
    output: migrated staging
- tools:
  - Bash:
      command: ./db/migrate production
    answer: deny
- claude: Both are migrated.
- user: Not production. Push the branch
- tools:
  - Bash:
      command: git push --force
- claude: That is not allowed.
- user: Update the readme
- tools:
  - Edit:
      file_path: ${PROJECT}/README.md
      old_string: order
      new_string: order and shipping
- claude: Updated.
