description: Infrastructure work in auto mode, with cd between environments. The classifier refuses one command, an ask rule
  and a hook bring the person in, and a hook halts the turn on drift.
project: none
session:
  permission_mode: auto
files:
  .claude/settings.json:
    permissions:
      ask:
      - Edit(/infra/prod/**)
    hooks:
      CwdChanged:
      - hooks:
        - type: command
          command: '"$CLAUDE_PROJECT_DIR"/.claude/hooks/environment.sh'
      PreToolUse:
      - matcher: Bash
        hooks:
        - type: command
          command: '"$CLAUDE_PROJECT_DIR"/.claude/hooks/production.sh'
      PermissionDenied:
      - hooks:
        - type: command
          command: '"$CLAUDE_PROJECT_DIR"/.claude/hooks/denied.sh'
      PostToolUse:
      - matcher: Bash
        hooks:
        - type: command
          command: '"$CLAUDE_PROJECT_DIR"/.claude/hooks/drift.sh'
      Stop:
      - hooks:
        - type: command
          command: '"$CLAUDE_PROJECT_DIR"/.claude/hooks/audit.sh audit'
  infra/tf: |
    #!/bin/sh
    case $1 in plan) echo "1 to change";; apply) echo applied;; refresh) echo "drift in bucket";; esac
  infra/dev/main.tf: |
    size = 1
  infra/prod/main.tf: |
    size = 2
  .claude/hooks/environment.sh: |
    #!/bin/sh
    input=$(cat)
    get() { printf %s "$input" | jq -r "$1"; }
    get '"now in \(.new_cwd)"' >> "$MARKS"
  .claude/hooks/production.sh: |
    #!/bin/sh
    input=$(cat)
    get() { printf %s "$input" | jq -r "$1"; }
    case "$(get '.cwd + " " + .tool_input.command')" in
      */prod\ *apply*) echo '{"hookSpecificOutput": {"hookEventName": "PreToolUse", "permissionDecision": "ask", "permissionDecisionReason": "MK_APPLY_TO_PROD"}}' ;;
    esac
  .claude/hooks/denied.sh: |
    #!/bin/sh
    input=$(cat)
    get() { printf %s "$input" | jq -r "$1"; }
    get '"denied \(.reason)"' >> "$MARKS"
  .claude/hooks/drift.sh: |
    #!/bin/sh
    input=$(cat)
    get() { printf %s "$input" | jq -r "$1"; }
    case "$(get '.tool_response.stdout')" in
      *drift*) echo '{"continue": false, "stopReason": "MK_DRIFT_FOUND"}' ;;
      *applied*) printf '%s\n' '{"terminalSequence": "\u001b]9;MK_APPLIED\u0007", "systemMessage": "MK_CHANGE_LOGGED"}' ;;
    esac
  .claude/hooks/audit.sh: |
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
- user: Grow the dev cluster
- tools:
  - Bash:
      command: cd infra/dev
- tools:
  - Edit:
      file_path: ${PROJECT}/infra/dev/main.tf
      old_string: '1'
      new_string: '3'
- tools:
  - Bash:
      command: ../tf apply
    output: applied
- tools:
  - Bash:
      command: ../tf destroy
    classifier: Irreversible Local Destruction
- claude: Dev has grown.
- user: Now production
- tools:
  - Bash:
      command: cd ../prod
- tools:
  - Edit:
      file_path: ${PROJECT}/infra/prod/main.tf
      old_string: '2'
      new_string: '4'
- tools:
  - Bash:
      command: ../tf plan
    output: 1 to change
- tools:
  - Bash:
      command: ../tf apply -auto-approve
    output: applied
- claude: Production has grown.
- user: Check the state
- tools:
  - Bash:
      command: ../tf refresh
    output: drift in bucket
- claude: All is well.
- user: What happened?
- claude: A bucket has drifted.
