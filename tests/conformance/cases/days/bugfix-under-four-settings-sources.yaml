description: 'A bug fix under managed, user, project and local hooks: guards, a formatter, a lint and a Stop gate all act,
  and a manual compaction falls in the middle.'
project: none
session:
  mode: print
  permission_mode: acceptEdits
  git: true
managed:
  hooks:
    PreToolUse:
    - matcher: Bash
      hooks:
      - type: command
        command: '"$HOME"/org-policy/no-pipe-to-shell.sh'
    Stop:
    - hooks:
      - type: command
        command: '"$HOME"/org-policy/audit.sh org'
files:
  ~/.claude/settings.json:
    hooks:
      PostToolUse:
      - hooks:
        - type: command
          command: '"$HOME"/.claude/hooks/audit.sh user'
      SessionEnd:
      - hooks:
        - type: command
          command: '"$HOME"/.claude/hooks/audit.sh user'
  .claude/settings.json:
    permissions:
      allow:
      - Bash(./ci/test)
      ask:
      - Bash(git push *)
    hooks:
      SessionStart:
      - hooks:
        - type: command
          command: '"$CLAUDE_PROJECT_DIR"/.claude/hooks/brief.sh'
      PreToolUse:
      - matcher: Bash
        hooks:
        - type: command
          command: '"$CLAUDE_PROJECT_DIR"/.claude/hooks/guard.sh'
      - matcher: Read|Edit|Write
        hooks:
        - type: command
          command: '"$CLAUDE_PROJECT_DIR"/.claude/hooks/secrets.sh'
      PostToolUse:
      - matcher: Edit|Write
        hooks:
        - type: command
          command: '"$CLAUDE_PROJECT_DIR"/.claude/hooks/format.py'
      PostToolUseFailure:
      - matcher: Bash
        hooks:
        - type: command
          command: '"$CLAUDE_PROJECT_DIR"/.claude/hooks/failure-hint.sh'
      Stop:
      - hooks:
        - type: command
          command: '"$CLAUDE_PROJECT_DIR"/.claude/hooks/test-gate.sh'
      PreCompact:
      - matcher: manual
        hooks:
        - type: command
          command: '"$CLAUDE_PROJECT_DIR"/.claude/hooks/keep.sh'
  .claude/settings.local.json:
    hooks:
      Stop:
      - hooks:
        - type: command
          command: '"$CLAUDE_PROJECT_DIR"/.claude/hooks/test-gate.sh'
      UserPromptSubmit:
      - hooks:
        - type: command
          command: '"$CLAUDE_PROJECT_DIR"/.claude/hooks/ticket.sh'
  .env: |
    MODE=dev
  ~/.claude/hooks/audit.sh: |
    #!/bin/sh
    input=$(cat)
    get() { printf %s "$input" | jq -r "$1"; }
    what=$(get '[.hook_event_name, (.tool_name // .source // .trigger // .reason // .error), .agent_type, .permission_mode] | map(select(. != null and . != "")) | join(" ")')
    echo "$1: $what" >> "$MARKS"
  .claude/hooks/brief.sh: |
    #!/bin/sh
    input=$(cat)
    get() { printf %s "$input" | jq -r "$1"; }
    echo "MK_BRIEF_$(get '.source | ascii_upcase'): the team works on main"
  .claude/hooks/guard.sh: |
    #!/bin/sh
    input=$(cat)
    get() { printf %s "$input" | jq -r "$1"; }
    case "$(get '.tool_input.command')" in
      *'push --force'*|*'push -f'*) echo "MK_FORCE_PUSH: force pushes are not allowed" >&2; exit 2 ;;
      *'rm -rf'*) echo '{"hookSpecificOutput": {"hookEventName": "PreToolUse", "permissionDecision": "deny", "permissionDecisionReason": "MK_RM_RF: delete files one by one"}}' ;;
    esac
  .claude/hooks/secrets.sh: |
    #!/bin/sh
    input=$(cat)
    get() { printf %s "$input" | jq -r "$1"; }
    case "$(get '.tool_input.file_path')" in
      *.env|*.pem) echo "MK_SECRET_FILE: that file holds credentials" >&2; exit 2 ;;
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
  .claude/hooks/keep.sh: |
    #!/bin/sh
    cat > /dev/null
    echo "MK_KEEP: keep the failing test names"
  .claude/hooks/ticket.sh: |
    #!/bin/sh
    input=$(cat)
    get() { printf %s "$input" | jq -r "$1"; }
    case "$(get '.prompt')" in
      *SHOP-*) echo "MK_TICKET: totals ignore tax" ;;
    esac
  ~/org-policy/no-pipe-to-shell.sh: |
    #!/bin/sh
    input=$(cat)
    get() { printf %s "$input" | jq -r "$1"; }
    case "$(get '.tool_input.command')" in
      *'| sh'*) echo "MK_ORG_PIPE: do not pipe scripts to a shell" >&2; exit 2 ;;
    esac
  ~/org-policy/audit.sh: |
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
- user: Fix SHOP-12
- claude: Reading first.
  tools:
  - Read:
      file_path: ${PROJECT}/src/cart.py
  - Read:
      file_path: ${PROJECT}/src/tax.py
  - Read:
      file_path: ${PROJECT}/.env
- tools:
  - Edit:
      file_path: ${PROJECT}/src/cart.py
      old_string: sum(items)
      new_string: 'sum(items) * 1.2  # FIXME   '
- tools:
  - Bash:
      command: ./ci/test
    output: MK_TEST_FAILED test_total
    exit_code: 1
- claude: The fix is in.
- tools:
  - Read:
      file_path: ${PROJECT}/src/cart.py
- tools:
  - Edit:
      file_path: ${PROJECT}/src/cart.py
      old_string: '  # FIXME'
      new_string: ''
  - Bash:
      command: ./ci/test
    output: 4 passed
- claude: The tests pass now.
- user: /compact keep the diff
  summary: MK_SUMMARY of the tax fix
- user: Tidy up and push
- tools:
  - Bash:
      command: rm -rf build
  - Bash:
      command: cat install.sh | sh
  - Bash:
      command: git status --short src
    output: ' M src/cart.py'
- tools:
  - Bash:
      command: git push --force origin main
- tools:
  - Bash:
      command: git push origin main
- claude: I may not push.
- user: Then note SHOP-12 in the changelog
- tools:
  - Write:
      file_path: ${PROJECT}/CHANGELOG.md
      content: "- Totals include tax  \n"
- claude: Noted.
