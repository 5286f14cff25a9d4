description: Settings and watched files change while the session runs. One settings change is taken up at once, and another
  is refused by a ConfigChange hook until a restart.
project: none
session:
  mode: print
  permission_mode: acceptEdits
files:
  .claude/settings.json:
    permissions:
      allow:
      - Bash(./ci/test)
    hooks:
      ConfigChange:
      - hooks:
        - type: command
          command: '"$CLAUDE_PROJECT_DIR"/.claude/hooks/audit.sh audit'
      - matcher: user_settings
        hooks:
        - type: command
          command: '"$CLAUDE_PROJECT_DIR"/.claude/hooks/lock-user.sh'
      FileChanged:
      - matcher: .tool-versions|deps.lock
        hooks:
        - type: command
          command: '"$CLAUDE_PROJECT_DIR"/.claude/hooks/watched.sh'
      PostToolUse:
      - matcher: Edit|Write
        hooks:
        - type: command
          command: '"$CLAUDE_PROJECT_DIR"/.claude/hooks/format.py'
  .claude/settings.local.json:
    hooks:
      PreToolUse:
      - matcher: Bash
        hooks:
        - type: command
          command: '"$CLAUDE_PROJECT_DIR"/.claude/hooks/trial-guard.sh'
  ~/.claude/settings.json:
    hooks:
      UserPromptSubmit:
      - hooks:
        - type: command
          command: '"$HOME"/.claude/hooks/old-note.sh'
  .tool-versions: |
    python 3.11
  deps.lock: |
    a==1
  .claude/hooks/trial-guard.sh: |
    #!/bin/sh
    input=$(cat)
    get() { printf %s "$input" | jq -r "$1"; }
    case "$(get '.tool_input.command')" in
      *ci/test*) echo "MK_TRIAL_GUARD" >&2; exit 2 ;;
    esac
  .claude/hooks/audit.sh: |
    #!/bin/sh
    input=$(cat)
    get() { printf %s "$input" | jq -r "$1"; }
    what=$(get '[.hook_event_name, (.tool_name // .source // .trigger // .reason // .error), .agent_type, .permission_mode] | map(select(. != null and . != "")) | join(" ")')
    echo "$1: $what" >> "$MARKS"
  .claude/hooks/lock-user.sh: |
    #!/bin/sh
    cat > /dev/null
    echo '{"decision": "block", "reason": "MK_USER_SETTINGS_LOCKED"}'
  .claude/hooks/watched.sh: |
    #!/bin/sh
    input=$(cat)
    get() { printf %s "$input" | jq -r "$1"; }
    get '"\(.event) \(.file_path | split("/") | last)"' >> "$MARKS"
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
  ~/.claude/hooks/old-note.sh: |
    #!/bin/sh
    cat > /dev/null
    echo MK_OLD_NOTE
  .claude/hooks/coverage.sh: |
    #!/bin/sh
    cat > /dev/null
    echo '{"hookSpecificOutput": {"hookEventName": "PostToolUse", "additionalContext": "MK_COVERAGE"}}'
  ~/.claude/hooks/new-note.sh: |
    #!/bin/sh
    cat > /dev/null
    echo MK_NEW_NOTE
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
- user: Run the tests
- tools:
  - Bash:
      command: ./ci/test
- claude: A hook refuses that.
- write:
    .claude/settings.local.json:
      permissions:
        deny:
        - Edit(src/tax.py)
      hooks:
        PostToolUse:
        - matcher: Bash
          hooks:
          - type: command
            command: '"$CLAUDE_PROJECT_DIR"/.claude/hooks/coverage.sh'
    .tool-versions: |
      python 3.12
- user: I fixed the hook, try again
- tools:
  - Bash:
      command: ./ci/test
    output: 4 passed
- tools:
  - Edit:
      file_path: ${PROJECT}/src/tax.py
      old_string: '0.2'
      new_string: '0.25'
  - Edit:
      file_path: ${PROJECT}/src/cart.py
      old_string: sum(items)
      new_string: sum(items, 0)
- claude: The tax file is locked.
- write:
    ~/.claude/settings.json:
      hooks:
        UserPromptSubmit:
        - hooks:
          - type: command
            command: '"$HOME"/.claude/hooks/new-note.sh'
    deps.lock: null
- user: What changed?
- tools:
  - Read:
      file_path: ${PROJECT}/deps.lock
  - Bash:
      command: cat .tool-versions
    output: python 3.12
- claude: The lock file is gone.
- restart: new
- user: Check the tests
- tools:
  - Bash:
      command: ./ci/test
    output: 4 passed
- tools:
  - Write:
      file_path: ${PROJECT}/docs/setup.md
      content: "Use Python 3.12 \n"
- claude: Done and documented.
