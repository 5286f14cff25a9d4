description: Tasks are created and completed under hooks, and a Stop hook sends Claude back to test.
project: none
session:
  mode: print
  permission_mode: acceptEdits
  git: true
  env:
    CLAUDE_CODE_ENABLE_TODO_TOOLS: '1'
files:
  .claude/settings.json:
    permissions:
      allow:
      - Bash(python3 -B tests/*)
      - Bash(git mv *)
    hooks:
      TaskCreated:
      - hooks:
        - type: command
          command: '"$CLAUDE_PROJECT_DIR"/.claude/hooks/log.sh'
      TaskCompleted:
      - hooks:
        - type: command
          command: '"$CLAUDE_PROJECT_DIR"/.claude/hooks/log.sh'
      Stop:
      - hooks:
        - type: command
          command: '"$CLAUDE_PROJECT_DIR"/.claude/hooks/once.sh'
      PostToolUse:
      - matcher: Edit|MultiEdit|Write
        hooks:
        - type: command
          command: '"$CLAUDE_PROJECT_DIR"/.claude/hooks/trim.sh'
  .claude/hooks/log.sh: |
    #!/bin/sh
    input=$(cat)
    get() { printf %s "$input" | jq -r "$1"; }
    get '[.hook_event_name, (.tool_name // .source // .trigger // .reason), .agent_type] | map(select(. != null and . != "")) | join(" ")' | sed "s/^/${1:-log}: /" >> "$MARKS"
  .claude/hooks/once.sh: |
    #!/bin/sh
    input=$(cat)
    get() { printf %s "$input" | jq -r "$1"; }
    [ "$(get .stop_hook_active)" = true ] || echo '{"decision": "block", "reason": "MK_CHECK_FIRST: run the checks before you stop"}'
  .claude/hooks/trim.sh: |
    #!/bin/sh
    input=$(cat)
    get() { printf %s "$input" | jq -r "$1"; }
    file=$(get .tool_input.file_path)
    if grep -q ' $' "$file"; then sed -i 's/ *$//' "$file"; echo "trimmed $(basename "$file")" >> "$MARKS"; fi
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
- user: Move the tax rate to a settings module
- tools:
  - TaskCreate:
      subject: Move the module
      description: tax.py to settings.py
- tools:
  - TaskCreate:
      subject: Fix imports
      description: In invoice.py
- tools:
  - TaskUpdate:
      taskId: '1'
      status: in_progress
- tools:
  - Bash:
      command: git mv billing/tax.py billing/settings.py
    writes:
      billing/tax.py: null
      billing/settings.py: |
        RATE = 0.2
- tools:
  - TaskUpdate:
      taskId: '1'
      status: completed
- tools:
  - Read:
      file_path: ${PROJECT}/billing/invoice.py
- tools:
  - Edit:
      file_path: ${PROJECT}/billing/invoice.py
      old_string: billing.taxes
      new_string: billing.settings
- tools:
  - Edit:
      file_path: ${PROJECT}/billing/invoice.py
      old_string: billing.tax
      new_string: billing.settings
- tools:
  - TaskUpdate:
      taskId: '2'
      status: completed
- tools:
  - TaskList: {}
- claude: Moved.
- tools:
  - Bash:
      command: PYTHONPATH=. python3 -B tests/check.py
- tools:
  - Bash:
      command: python3 -B tests/check.py 2>&1
    output: 1 passed
- claude: The tests pass.
