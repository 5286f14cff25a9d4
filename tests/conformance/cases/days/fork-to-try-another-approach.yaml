description: A session is forked to try another approach, on a cheaper model, and then compacted.
project: none
session:
  mode: print
  permission_mode: acceptEdits
  git: true
files:
  .claude/settings.json:
    permissions:
      allow:
      - Bash(python3 -B *)
    hooks:
      SessionStart:
      - matcher: startup|fork
        hooks:
        - type: command
          command: '"$CLAUDE_PROJECT_DIR"/.claude/hooks/brief.sh'
      - matcher: compact
        hooks:
        - type: command
          command: '"$CLAUDE_PROJECT_DIR"/.claude/hooks/branch.sh'
      PreModelSwitch:
      - hooks:
        - type: command
          command: '"$CLAUDE_PROJECT_DIR"/.claude/hooks/warn.sh'
      PostCompact:
      - hooks:
        - type: command
          command: '"$CLAUDE_PROJECT_DIR"/.claude/hooks/log.sh'
      PostToolUse:
      - matcher: Edit
        hooks:
        - type: command
          command: '"$CLAUDE_PROJECT_DIR"/.claude/hooks/trim.sh'
  .claude/hooks/brief.sh: |
    #!/bin/sh
    input=$(cat)
    get() { printf %s "$input" | jq -r "$1"; }
    echo "MK_BRIEF_$(get '.source | ascii_upcase'): run the tests before you commit"
  .claude/hooks/branch.sh: |
    #!/bin/sh
    input=$(cat)
    get() { printf %s "$input" | jq -r "$1"; }
    echo "MK_BRANCH_$(git branch --show-current | tr -c 'a-z\n' _ | tr a-z A-Z)"
  .claude/hooks/warn.sh: |
    #!/bin/sh
    input=$(cat)
    get() { printf %s "$input" | jq -r "$1"; }
    echo '{"systemMessage": "MK_HEADS_UP"}'
  .claude/hooks/log.sh: |
    #!/bin/sh
    input=$(cat)
    get() { printf %s "$input" | jq -r "$1"; }
    get '[.hook_event_name, (.tool_name // .source // .trigger // .reason), .agent_type] | map(select(. != null and . != "")) | join(" ")' | sed "s/^/${1:-log}: /" >> "$MARKS"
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
- user: Use Decimal for money
- tools:
  - Read:
      file_path: ${PROJECT}/billing/tax.py
  - Read:
      file_path: ${PROJECT}/billing/invoice.py
- tools:
  - Write:
      file_path: ${PROJECT}/billing/tax.py
      content: |
        from decimal import Decimal

        RATE = Decimal("0.2")
- tools:
  - Bash:
      command: python3 -B tests/check.py
    output: 1 passed
- claude: Done.
- restart: fork
- user: /model haiku
- user: Try integer cents instead
- tools:
  - Bash:
      command: git checkout -- billing/tax.py
- tools:
  - Bash:
      command: git diff billing/tax.py | grep "^+" | head
    output: |-
      +++ b/billing/tax.py
      +from decimal import Decimal
      +
      +RATE = Decimal("0.2")
- tools:
  - Write:
      file_path: ${PROJECT}/billing/tax.py
      content: |
        RATE = 20
- tools:
  - Edit:
      file_path: ${PROJECT}/billing/invoice.py
      old_string: (1 + RATE)
      new_string: '(100 + RATE) // 100  '
- tools:
  - Bash:
      command: python3 -B tests/check.py
    output: 1 passed
- claude: Cents work.
- user: /compact keep the decision
  summary: MK_CENTS chosen
- user: Drop the note
- tools:
  - Read:
      file_path: ${PROJECT}/billing/invoice.py
- tools:
  - Edit:
      file_path: ${PROJECT}/billing/invoice.py
      old_string: |2
            # TODO: discounts
      new_string: ''
- claude: Dropped.
