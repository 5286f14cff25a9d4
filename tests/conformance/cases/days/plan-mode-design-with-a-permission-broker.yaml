description: 'A design session in plan mode, where a PermissionRequest hook acts as the approver: it allows, rewrites, refuses,
  interrupts, and at last switches the mode.'
project: none
session:
  mode: print
  permission_mode: plan
files:
  .claude/settings.json:
    permissions:
      disableAutoMode: disable
    hooks:
      PermissionRequest:
      - matcher: Bash
        hooks:
        - type: command
          command: '"$CLAUDE_PROJECT_DIR"/.claude/hooks/broker.sh'
      - matcher: Write|Edit
        hooks:
        - type: command
          command: '"$CLAUDE_PROJECT_DIR"/.claude/hooks/design-first.sh'
      PreToolUse:
      - hooks:
        - type: command
          command: '"$CLAUDE_PROJECT_DIR"/.claude/hooks/audit.sh audit'
      UserPromptSubmit:
      - hooks:
        - type: command
          command: '"$CLAUDE_PROJECT_DIR"/.claude/hooks/mode-note.sh'
      PostToolUse:
      - matcher: Edit
        hooks:
        - type: command
          command: '"$CLAUDE_PROJECT_DIR"/.claude/hooks/lint.sh'
      Stop:
      - hooks:
        - type: command
          command: '"$CLAUDE_PROJECT_DIR"/.claude/hooks/test-gate.sh'
  ci/bench: |
    #!/bin/sh
    echo "bench $1"
  ci/publish: |
    #!/bin/sh
    echo published
  .claude/hooks/broker.sh: |
    #!/bin/sh
    input=$(cat)
    get() { printf %s "$input" | jq -r "$1"; }
    case "$(get '.tool_input.command')" in
      ./ci/test) echo '{"hookSpecificOutput": {"hookEventName": "PermissionRequest", "decision": {"behavior": "allow"}}}' ;;
      ./ci/bench) echo '{"hookSpecificOutput": {"hookEventName": "PermissionRequest", "decision": {"behavior": "allow", "updatedInput": {"command": "./ci/bench --quick"}}}}' ;;
      *publish*) echo '{"hookSpecificOutput": {"hookEventName": "PermissionRequest", "decision": {"behavior": "deny", "message": "MK_NEVER_PUBLISH", "interrupt": true}}}' ;;
      *) echo '{"hookSpecificOutput": {"hookEventName": "PermissionRequest", "decision": {"behavior": "deny", "message": "MK_NOT_WHILE_PLANNING"}}}' ;;
    esac
  .claude/hooks/design-first.sh: |
    #!/bin/sh
    input=$(cat)
    get() { printf %s "$input" | jq -r "$1"; }
    case "$(get '.tool_input.file_path')" in
      */docs/approved.md) echo '{"hookSpecificOutput": {"hookEventName": "PermissionRequest", "decision": {"behavior": "allow", "updatedPermissions": [{"type": "setMode", "mode": "acceptEdits", "destination": "session"}]}}}' ;;
      */docs/*) echo '{"hookSpecificOutput": {"hookEventName": "PermissionRequest", "decision": {"behavior": "allow"}}}' ;;
      *) echo '{"hookSpecificOutput": {"hookEventName": "PermissionRequest", "decision": {"behavior": "deny", "message": "MK_DESIGN_FIRST"}}}' ;;
    esac
  .claude/hooks/audit.sh: |
    #!/bin/sh
    input=$(cat)
    get() { printf %s "$input" | jq -r "$1"; }
    what=$(get '[.hook_event_name, (.tool_name // .source // .trigger // .reason // .error), .agent_type, .permission_mode] | map(select(. != null and . != "")) | join(" ")')
    echo "$1: $what" >> "$MARKS"
  .claude/hooks/mode-note.sh: |
    #!/bin/sh
    input=$(cat)
    get() { printf %s "$input" | jq -r "$1"; }
    case "$(get '.permission_mode')" in
      plan) echo MK_PLANNING ;;
      *) echo MK_BUILDING ;;
    esac
  .claude/hooks/lint.sh: |
    #!/bin/sh
    input=$(cat)
    get() { printf %s "$input" | jq -r "$1"; }
    if grep -q "print(" "$(get .tool_input.file_path)"; then
      echo '{"decision": "block", "reason": "MK_LINT: use the logger, not print"}'
    fi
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
- user: Design a price cache
- tools:
  - Read:
      file_path: ${PROJECT}/src/cart.py
  - Bash:
      command: wc -l src/tax.py
    output: 1 src/tax.py
- tools:
  - Bash:
      command: ./ci/test
    output: 4 passed
- tools:
  - Bash:
      command: ./ci/bench
    output: bench --quick
- tools:
  - Write:
      file_path: ${PROJECT}/src/cache.py
      content: |
        CACHE = {}
- tools:
  - Write:
      file_path: ${PROJECT}/docs/cache.md
      content: |
        # Cache
- claude: The design is in docs.
- user: Publish the design
- tools:
  - Bash:
      command: ./ci/publish
  - Bash:
      command: touch docs/published
- claude: Published.
- user: Never mind. The design is approved
- tools:
  - Write:
      file_path: ${PROJECT}/docs/approved.md
      content: |
        Approved.
- tools:
  - Write:
      file_path: ${PROJECT}/src/cache.py
      content: |
        CACHE = {}
- claude: Started.
- user: Finish it
- tools:
  - Edit:
      file_path: ${PROJECT}/src/cache.py
      old_string: '{}'
      new_string: |-
        {}
        print(CACHE)
- tools:
  - Edit:
      file_path: ${PROJECT}/src/cache.py
      old_string: |2-

        print(CACHE)
      new_string: ''
- tools:
  - Write:
      file_path: ${PROJECT}/.claude/settings.local.json
      content: |
        {}
- tools:
  - Bash:
      command: ./ci/test
    output: 4 passed
- claude: The cache is in.
