description: A turn fails with an API error, the next is interrupted in a slow test, and the third finishes.
project: none
session:
  mode: print
  permission_mode: acceptEdits
  git: true
files:
  .claude/settings.json:
    permissions:
      allow:
      - Bash(./scripts/*)
      - Bash(make:*)
    hooks:
      StopFailure:
      - hooks:
        - type: command
          command: '"$CLAUDE_PROJECT_DIR"/.claude/hooks/log.sh'
      Interrupt:
      - hooks:
        - type: command
          command: '"$CLAUDE_PROJECT_DIR"/.claude/hooks/log.sh'
      UserPromptSubmit:
      - hooks:
        - type: command
          command: '"$CLAUDE_PROJECT_DIR"/.claude/hooks/branch.sh'
      Stop:
      - hooks:
        - type: command
          command: '"$CLAUDE_PROJECT_DIR"/.claude/hooks/log.sh'
  .claude/hooks/log.sh: |
    #!/bin/sh
    input=$(cat)
    get() { printf %s "$input" | jq -r "$1"; }
    get '[.hook_event_name, (.tool_name // .source // .trigger // .reason), .agent_type] | map(select(. != null and . != "")) | join(" ")' | sed "s/^/${1:-log}: /" >> "$MARKS"
  .claude/hooks/branch.sh: |
    #!/bin/sh
    input=$(cat)
    get() { printf %s "$input" | jq -r "$1"; }
    echo "MK_BRANCH_$(git branch --show-current | tr -c 'a-z\n' _ | tr a-z A-Z)"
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
  scripts/slow.sh: |
    #!/bin/sh
    sleep 30
steps:
- user: Add a currency
- tools:
  - Read:
      file_path: ${PROJECT}/billing/tax.py
- tools:
  - Edit:
      file_path: ${PROJECT}/billing/tax.py
      old_string: '0.2'
      new_string: |-
        0.2
        CURRENCY = "EUR"
- api_error: billing_error
- user: Continue
- tools:
  - Bash:
      command: grep -n CURRENCY -r billing
    output: billing/tax.py:2:CURRENCY = "EUR"
- tools:
  - Bash:
      command: ./scripts/slow.sh
    interrupt: esc
- user: Skip the slow ones
- tools:
  - Bash:
      command: make test
    output: 1 passed
- tools:
  - Read:
      file_path: ${PROJECT}/README.md
- tools:
  - Edit:
      file_path: ${PROJECT}/README.md
      old_string: tax.
      new_string: tax, in euros.
- tools:
  - Bash:
      command: git diff --name-only
    output: |-
      README.md
      billing/tax.py
  - Bash:
      command: wc -l billing/*.py
    output: |2-
        0 billing/__init__.py
        6 billing/invoice.py
        2 billing/tax.py
        8 total
- tools:
  - Bash:
      command: make lint; make test
    output: |-
      clean
      1 passed
- claude: Done.
