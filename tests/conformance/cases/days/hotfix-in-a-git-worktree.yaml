description: A hotfix is made in a worktree while a hook keeps edits out of the main checkout. An isolated subagent experiments,
  and the session returns to the project and clears.
project: none
session:
  mode: print
  permission_mode: acceptEdits
  git: true
files:
  .claude/settings.json:
    permissions:
      allow:
      - Bash(./ci/test)
      - ExitWorktree
    hooks:
      PreToolUse:
      - matcher: Edit|Write
        hooks:
        - type: command
          command: '"$CLAUDE_PROJECT_DIR"/.claude/hooks/not-on-main.sh'
      - matcher: Bash
        hooks:
        - type: command
          command: '"$CLAUDE_PROJECT_DIR"/.claude/hooks/guard.sh'
      PostToolUse:
      - matcher: Edit|Write
        hooks:
        - type: command
          command: '"$CLAUDE_PROJECT_DIR"/.claude/hooks/format.py'
      - matcher: EnterWorktree|ExitWorktree
        hooks:
        - type: command
          command: '"$CLAUDE_PROJECT_DIR"/.claude/hooks/moved.sh'
      Stop:
      - hooks:
        - type: command
          command: '"$CLAUDE_PROJECT_DIR"/.claude/hooks/branch.sh'
      SubagentStart:
      - hooks:
        - type: command
          command: '"$CLAUDE_PROJECT_DIR"/.claude/hooks/sandbox-note.sh'
      SessionStart:
      - hooks:
        - type: command
          command: '"$CLAUDE_PROJECT_DIR"/.claude/hooks/brief.sh'
  .claude/hooks/not-on-main.sh: |
    #!/bin/sh
    input=$(cat)
    get() { printf %s "$input" | jq -r "$1"; }
    case "$(get '.tool_input.file_path')" in
      */worktrees/*|*.md) exit 0 ;;
      *) echo '{"hookSpecificOutput": {"hookEventName": "PreToolUse", "permissionDecision": "deny", "permissionDecisionReason": "MK_USE_A_WORKTREE"}}' ;;
    esac
  .claude/hooks/guard.sh: |
    #!/bin/sh
    input=$(cat)
    get() { printf %s "$input" | jq -r "$1"; }
    case "$(get '.tool_input.command')" in
      *'push --force'*|*'push -f'*) echo "MK_FORCE_PUSH: force pushes are not allowed" >&2; exit 2 ;;
      *'rm -rf'*) echo '{"hookSpecificOutput": {"hookEventName": "PreToolUse", "permissionDecision": "deny", "permissionDecisionReason": "MK_RM_RF: delete files one by one"}}' ;;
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
  .claude/hooks/moved.sh: |
    #!/bin/sh
    input=$(cat)
    get() { printf %s "$input" | jq -r "$1"; }
    get '"\(.tool_name) leaves cwd at \(.cwd)"' >> "$MARKS"
    echo '{"hookSpecificOutput": {"hookEventName": "PostToolUse", "additionalContext": "MK_MOVED"}}'
  .claude/hooks/branch.sh: |
    #!/bin/sh
    cat > /dev/null
    echo "stopped on $(git branch --show-current) in $(basename "$PWD")" >> "$MARKS"
  .claude/hooks/sandbox-note.sh: |
    #!/bin/sh
    cat > /dev/null
    echo '{"hookSpecificOutput": {"hookEventName": "SubagentStart", "additionalContext": "MK_EXPERIMENT"}}'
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
- user: The tax rate is wrong, hotfix it
- tools:
  - Read:
      file_path: ${PROJECT}/src/tax.py
- tools:
  - Edit:
      file_path: ${PROJECT}/src/tax.py
      old_string: '0.2'
      new_string: '0.21'
- tools:
  - EnterWorktree:
      name: hotfix
- tools:
  - Read:
      file_path: ${PROJECT}/.claude/worktrees/hotfix/src/tax.py
- tools:
  - Edit:
      file_path: ${PROJECT}/.claude/worktrees/hotfix/src/tax.py
      old_string: '0.2'
      new_string: '0.21  '
- tools:
  - Bash:
      command: ./ci/test
    output: 4 passed
  - Bash:
      command: git status --short
    output: ' M src/tax.py'
- claude: Fixed in the worktree.
- user: Push it and come back
- tools:
  - Bash:
      command: git push --force
- tools:
  - ExitWorktree:
      action: keep
- tools:
  - Bash:
      command: cat src/tax.py
    output: RATE = 0.2
- claude: The worktree is kept.
- user: Try the suite in a clean copy
- tools:
  - Agent:
      description: Run the suite
      prompt: Run the suite in isolation
      subagent_type: general-purpose
      run_in_background: false
      isolation: worktree
    steps:
    - tools:
      - Bash:
          command: ./ci/test
        output: 4 passed
    - tools:
      - Bash:
          command: rm -rf src
    - claude: MK_CLEAN_COPY_GREEN
- tools:
  - Write:
      file_path: ${PROJECT}/HOTFIX.md
      content: "Rate is 0.21 \n"
- claude: It passes.
- user: /clear
- user: What is pending?
- tools:
  - Read:
      file_path: ${PROJECT}/HOTFIX.md
- claude: The hotfix.
