description: An unattended bot runs in dontAsk mode after a Setup hook. Hooks start its first turn, rewrite its commands,
  redact output and end a turn that reaches a deployment.
project: none
session:
  mode: print
  permission_mode: dontAsk
  setup: init
  env:
    CI: 'true'
files:
  .claude/settings.json:
    env:
      TEAM: payments
    permissions:
      allow:
      - Bash(./ci/test)
      - Bash(./ci/stage *)
      - Edit(src/**)
      deny:
      - Read(./secrets/**)
    hooks:
      Setup:
      - matcher: init
        hooks:
        - type: command
          command: '"$CLAUDE_PROJECT_DIR"/.claude/hooks/bootstrap.sh'
      SessionStart:
      - hooks:
        - type: command
          command: '"$CLAUDE_PROJECT_DIR"/.claude/hooks/job.sh'
      PreToolUse:
      - matcher: Bash
        hooks:
        - type: command
          command: '"$CLAUDE_PROJECT_DIR"/.claude/hooks/rewrite.sh'
      PostToolUse:
      - matcher: Bash
        hooks:
        - type: command
          command: '"$CLAUDE_PROJECT_DIR"/.claude/hooks/redact.sh'
      - matcher: Bash
        hooks:
        - type: command
          command: '"$CLAUDE_PROJECT_DIR"/.claude/hooks/halt.sh'
          if: Bash(./ci/stage *)
      PostToolUseFailure:
      - hooks:
        - type: command
          command: '"$CLAUDE_PROJECT_DIR"/.claude/hooks/failure-hint.sh'
      Stop:
      - hooks:
        - type: command
          command: '"$CLAUDE_PROJECT_DIR"/.claude/hooks/test-gate.sh'
        - type: command
          command: '"$CLAUDE_PROJECT_DIR"/.claude/hooks/env.sh'
      SessionEnd:
      - hooks:
        - type: command
          command: '"$CLAUDE_PROJECT_DIR"/.claude/hooks/audit.sh audit'
  .claude/settings.local.json:
    env:
      TEAM: release
  src/cart.py: |
    def total(items):
        return 0  # FIXME
  build.log: |
    login token=MK_RAW_TOKEN
    failed
  secrets/key.txt: |
    MK_KEY
  ci/lint: |
    #!/bin/sh
    echo clean
  ci/stage: |
    #!/bin/sh
    echo "MK_STAGED"
  .claude/hooks/bootstrap.sh: |
    #!/bin/sh
    cat > /dev/null
    echo ready > "$CLAUDE_PROJECT_DIR/.bootstrapped"
    echo MK_SETUP_DONE
  .claude/hooks/job.sh: |
    #!/bin/sh
    cat > /dev/null
    echo '{"hookSpecificOutput": {"hookEventName": "SessionStart", "initialUserMessage": "Fix the nightly build MK_JOB", "additionalContext": "MK_CI_CONTEXT", "sessionTitle": "nightly"}}'
  .claude/hooks/rewrite.sh: |
    #!/bin/sh
    input=$(cat)
    get() { printf %s "$input" | jq -r "$1"; }
    case "$(get '.tool_input.command')" in
      pytest*) echo '{"hookSpecificOutput": {"hookEventName": "PreToolUse", "updatedInput": {"command": "./ci/test"}}}' ;;
      ./ci/lint*) echo '{"hookSpecificOutput": {"hookEventName": "PreToolUse", "permissionDecision": "allow", "permissionDecisionReason": "MK_LINT_ALLOWED"}}' ;;
    esac
  .claude/hooks/redact.sh: |
    #!/bin/sh
    input=$(cat)
    get() { printf %s "$input" | jq -r "$1"; }
    get 'select(.tool_response.stdout | test("token=")) | {hookSpecificOutput: {hookEventName: "PostToolUse", updatedToolOutput: (.tool_response | .stdout |= gsub("token=[A-Z_]+"; "token=MK_REDACTED"))}}'
  .claude/hooks/halt.sh: |
    #!/bin/sh
    cat > /dev/null
    echo '{"continue": false, "stopReason": "MK_DEPLOY_REACHED"}'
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
  .claude/hooks/env.sh: |
    #!/bin/sh
    cat > /dev/null
    echo "CI=$CI TEAM=$TEAM" >> "$MARKS"
  .claude/hooks/audit.sh: |
    #!/bin/sh
    input=$(cat)
    get() { printf %s "$input" | jq -r "$1"; }
    what=$(get '[.hook_event_name, (.tool_name // .source // .trigger // .reason // .error), .agent_type, .permission_mode] | map(select(. != null and . != "")) | join(" ")')
    echo "$1: $what" >> "$MARKS"
  README.md: |
    # Shop
    The order service.
  src/tax.py: |
    RATE = 0.2
  ci/test: |
    #!/bin/sh
    if grep -rq FIXME src; then echo "MK_TEST_FAILED test_total"; exit 1; fi
    echo "4 passed"
steps:
- tools:
  - Bash:
      command: cat build.log
    output: |-
      login token=MK_RAW_TOKEN
      failed
  - Read:
      file_path: ${PROJECT}/secrets/key.txt
  - Read:
      file_path: ${PROJECT}/.bootstrapped
- tools:
  - Bash:
      command: pytest -q
    output: MK_TEST_FAILED test_total
    exit_code: 1
- tools:
  - Bash:
      command: npm install
- claude: I cannot install packages.
- tools:
  - Read:
      file_path: ${PROJECT}/src/cart.py
- tools:
  - Edit:
      file_path: ${PROJECT}/src/cart.py
      old_string: '0  # FIXME'
      new_string: sum(items)
  - Write:
      file_path: ${PROJECT}/NOTES.md
      content: |
        fixed
- tools:
  - Bash:
      command: pytest -q
    output: 4 passed
  - Bash:
      command: ./ci/lint
    output: clean
- claude: The build is fixed.
- user: Stage it
- tools:
  - Bash:
      command: ./ci/stage eu
    output: MK_STAGED
- claude: Staged.
- user: Report the state
- tools:
  - Bash:
      command: grep -c failed build.log
    output: '1'
- api_error: server_error
- user: Report again
- tools:
  - Bash:
      command: ./ci/test
    output: 4 passed
- claude: All green.
