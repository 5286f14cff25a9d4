description: Two explorers and a custom reviewer with its own hooks look at a change.
project: none
session:
  mode: print
  permission_mode: acceptEdits
  git: true
files:
  .claude/settings.json:
    permissions:
      allow:
      - Bash(make *)
    hooks:
      SubagentStart:
      - hooks:
        - type: command
          command: '"$CLAUDE_PROJECT_DIR"/.claude/hooks/note.sh'
      SubagentStop:
      - matcher: reviewer
        hooks:
        - type: command
          command: '"$CLAUDE_PROJECT_DIR"/.claude/hooks/once.sh'
      PreToolUse:
      - hooks:
        - type: command
          command: '"$CLAUDE_PROJECT_DIR"/.claude/hooks/log.sh'
  .claude/agents/reviewer.md: |
    ---
    name: reviewer
    description: Reviews changes.
    tools: Read, Grep, Glob, Bash
    model: haiku
    hooks:
      PreToolUse:
      - matcher: Bash
        hooks:
        - type: command
          command: '"$CLAUDE_PROJECT_DIR"/.claude/hooks/seen.sh reviewer'
    ---
    You review diffs.
  .claude/hooks/note.sh: |
    #!/bin/sh
    input=$(cat)
    get() { printf %s "$input" | jq -r "$1"; }
    get '{hookSpecificOutput: {hookEventName: .hook_event_name, additionalContext: "MK_NOTE: follow the house style"}}'
  .claude/hooks/once.sh: |
    #!/bin/sh
    input=$(cat)
    get() { printf %s "$input" | jq -r "$1"; }
    [ "$(get .stop_hook_active)" = true ] || echo '{"decision": "block", "reason": "MK_CHECK_FIRST: run the checks before you stop"}'
  .claude/hooks/log.sh: |
    #!/bin/sh
    input=$(cat)
    get() { printf %s "$input" | jq -r "$1"; }
    get '[.hook_event_name, (.tool_name // .source // .trigger // .reason), .agent_type] | map(select(. != null and . != "")) | join(" ")' | sed "s/^/${1:-log}: /" >> "$MARKS"
  .claude/hooks/seen.sh: |
    #!/bin/sh
    input=$(cat)
    get() { printf %s "$input" | jq -r "$1"; }
    echo "$1: $(get '.tool_input.command // .tool_input.file_path // .tool_name' | head -1)" >> "$MARKS"
  README.md: |
    # Billing

    Invoices and tax.
  .gitignore: |
    __pycache__/
    .env
    build/
  .env: |
    DB_URL=sqlite:///dev.db
  pyproject.toml: |
    [project]
    name = "billing"
    version = "1.4.0"
  billing/__init__.py: ''
  billing/invoice.py: |
    from billing.tax import RATE


    def total(lines):
        # TODO: discounts
        return sum(lines) * (1 + RATE)
  billing/tax.py: |
    RATE = 0.2
  tests/check.py: |
    import sys

    sys.path.insert(0, ".")
    from billing.invoice import total

    if total([10]) != 12:
        sys.exit("FAILED test_total")
    print("1 passed")
  Makefile: "test:\n\t@python3 -B tests/check.py\nlint:\n\t@echo clean\n"
steps:
- user: Where is tax used? Then round the total
- tools:
  - Agent:
      description: Find uses of the tax rate
      prompt: Find uses of the tax rate, and report briefly.
      subagent_type: Explore
      run_in_background: false
    steps:
    - tools:
      - Bash:
          command: grep -rn RATE billing | sort
        output: |-
          billing/invoice.py:1:from billing.tax import RATE
          billing/invoice.py:6:    return sum(lines) * (1 + RATE)
          billing/tax.py:1:RATE = 0.2
    - tools:
      - Read:
          file_path: ${PROJECT}/billing/tax.py
    - claude: MK_TWO_USES
- tools:
  - Agent:
      description: Find the tests
      prompt: Find the tests, and report briefly.
      subagent_type: Explore
      run_in_background: false
    steps:
    - tools:
      - Bash:
          command: find . -path ./.git -prune -o -name "*.py" -print | sort | xargs wc -l
        output: |2-
            0 ./billing/__init__.py
            6 ./billing/invoice.py
            1 ./billing/tax.py
            8 ./tests/check.py
           15 total
    - claude: MK_ONE_TEST
- tools:
  - Read:
      file_path: ${PROJECT}/billing/invoice.py
- tools:
  - Edit:
      file_path: ${PROJECT}/billing/invoice.py
      old_string: sum(lines) * (1 + RATE)
      new_string: round(sum(lines) * (1 + RATE), 2)
- tools:
  - Agent:
      description: Review the diff
      prompt: Review the diff, and report briefly.
      subagent_type: reviewer
      run_in_background: false
    steps:
    - tools:
      - Bash:
          command: git diff HEAD -- billing/
        output: "diff --git a/billing/invoice.py b/billing/invoice.py\nindex fb7c79b..fe82d53 100644\n--- a/billing/invoice.py\n\
          +++ b/billing/invoice.py\n@@ -3,4 +3,4 @@ from billing.tax import RATE\n \n def total(lines):\n     # TODO: discounts\n\
          -    return sum(lines) * (1 + RATE)\n+    return round(sum(lines) * (1 + RATE), 2)"
    - tools:
      - Edit:
          file_path: ${PROJECT}/billing/tax.py
          old_string: '0.2'
          new_string: '0.20'
    - claude: Looks fine.
    - tools:
      - Bash:
          command: make test lint
        output: |-
          1 passed
          clean
    - claude: MK_APPROVED
- tools:
  - Bash:
      command: git diff --name-only
    output: billing/invoice.py
- claude: Reviewed.
