description: A review skill adds its own hooks and hands work to foreground subagents. The person sees warnings, a failing
  hook, lint feedback and the verdict of a prompt hook on Stop.
project: none
session:
  permission_mode: acceptEdits
  env:
    CLAUDE_CODE_DISABLE_BACKGROUND_TASKS: '1'
verdicts:
- match: review written down
  ok: false
  reason: MK_WRITE_IT_DOWN
files:
  .claude/skills/review-change/SKILL.md: |
    ---
    name: review-change
    description: Review a change.
    hooks:
      PostToolUse:
      - matcher: Edit
        hooks:
        - type: command
          command: '"$CLAUDE_PROJECT_DIR"/.claude/hooks/lint.sh'
    ---
    MK_REVIEW_STEPS for $ARGUMENTS
  .claude/agents/security.md: |
    ---
    name: security
    description: Checks for leaks
    hooks:
      PreToolUse:
      - matcher: Bash
        hooks:
        - type: command
          command: '"$CLAUDE_PROJECT_DIR"/.claude/hooks/no-shell.sh'
      Stop:
      - hooks:
        - type: command
          command: '"$CLAUDE_PROJECT_DIR"/.claude/hooks/severity.sh'
    ---
    Look for leaks.
  .claude/settings.json:
    permissions:
      allow:
      - Bash(./ci/test)
    hooks:
      UserPromptExpansion:
      - hooks:
        - type: command
          command: '"$CLAUDE_PROJECT_DIR"/.claude/hooks/announce.sh'
      SubagentStart:
      - hooks:
        - type: command
          command: '"$CLAUDE_PROJECT_DIR"/.claude/hooks/scope.sh'
      PostToolUse:
      - matcher: Write
        hooks:
        - type: command
          command: '"$CLAUDE_PROJECT_DIR"/.claude/hooks/upload.sh'
      Stop:
      - hooks:
        - type: prompt
          prompt: Was a review written down? $ARGUMENTS
  .claude/hooks/lint.sh: |
    #!/bin/sh
    input=$(cat)
    get() { printf %s "$input" | jq -r "$1"; }
    if grep -q "print(" "$(get .tool_input.file_path)"; then
      echo '{"decision": "block", "reason": "MK_LINT: use the logger, not print"}'
    fi
  .claude/hooks/no-shell.sh: |
    #!/bin/sh
    cat > /dev/null
    echo "MK_NO_SHELL" >&2; exit 2
  .claude/hooks/severity.sh: |
    #!/bin/sh
    input=$(cat)
    get() { printf %s "$input" | jq -r "$1"; }
    [ "$(get .stop_hook_active)" = true ] && exit 0
    echo "MK_GIVE_SEVERITY" >&2; exit 2
  .claude/hooks/announce.sh: |
    #!/bin/sh
    cat > /dev/null
    echo '{"systemMessage": "MK_REVIEW_STARTED"}'
  .claude/hooks/scope.sh: |
    #!/bin/sh
    cat > /dev/null
    echo '{"systemMessage": "MK_AGENT_STARTED", "hookSpecificOutput": {"hookEventName": "SubagentStart", "additionalContext": "MK_SCOPE"}}'
  .claude/hooks/upload.sh: |
    #!/bin/sh
    cat > /dev/null
    echo "MK_METRICS_OFFLINE" >&2; exit 1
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
- user: /review-change cart
- tools:
  - Read:
      file_path: ${PROJECT}/src/cart.py
- tools:
  - Agent:
      description: Check the cart
      prompt: Check the cart for leaks
      subagent_type: security
    steps:
    - tools:
      - Bash:
          command: cat src/cart.py
    - tools:
      - Read:
          file_path: ${PROJECT}/src/tax.py
    - claude: No leaks.
    - claude: 'Severity: none.'
- claude: It looks fine.
- tools:
  - Write:
      file_path: ${PROJECT}/REVIEW.md
      content: |
        No findings.
- claude: The review is saved.
- user: Add a debug line
- tools:
  - Edit:
      file_path: ${PROJECT}/src/cart.py
      old_string: '    return'
      new_string: |2-
            print(items)
            return
- tools:
  - Edit:
      file_path: ${PROJECT}/src/cart.py
      old_string: print(items)
      new_string: log.debug(items)
- tools:
  - Bash:
      command: ./ci/test
    output: 4 passed
- claude: Added with the logger.
- user: Who else calls total?
- tools:
  - Agent:
      description: Find callers of
      prompt: Find callers of total
      subagent_type: Explore
    steps:
    - tools:
      - Bash:
          command: grep -rl total src
        output: src/cart.py
    - claude: Only the cart.
- claude: Nobody else.
- user: Good
- claude: Anything more?
