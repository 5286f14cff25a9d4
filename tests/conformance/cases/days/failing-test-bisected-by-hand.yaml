description: A regression is traced through git history with reading commands alone.
project: none
session:
  mode: print
  permission_mode: default
  git: true
files:
  .claude/settings.json:
    permissions:
      allow:
      - Bash(make test:*)
    hooks:
      PreToolUse:
      - matcher: Bash
        hooks:
        - type: command
          command: '"$CLAUDE_PROJECT_DIR"/.claude/hooks/seen.sh history'
          if: Bash(git log*)
      PostToolUseFailure:
      - hooks:
        - type: command
          command: '"$CLAUDE_PROJECT_DIR"/.claude/hooks/note.sh'
      SessionStart:
      - hooks:
        - type: command
          command: '"$CLAUDE_PROJECT_DIR"/.claude/hooks/branch.sh'
  .claude/hooks/seen.sh: |
    #!/bin/sh
    input=$(cat)
    get() { printf %s "$input" | jq -r "$1"; }
    echo "$1: $(get '.tool_input.command // .tool_input.file_path // .tool_name' | head -1)" >> "$MARKS"
  .claude/hooks/note.sh: |
    #!/bin/sh
    input=$(cat)
    get() { printf %s "$input" | jq -r "$1"; }
    get '{hookSpecificOutput: {hookEventName: .hook_event_name, additionalContext: "MK_NOTE: follow the house style"}}'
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
steps:
- user: When did the rate change?
- tools:
  - Bash:
      command: git log --format="%s" --follow -- billing/tax.py
    output: start
- tools:
  - Bash:
      command: git log -S"0.2" --format=%s
- tools:
  - Bash:
      command: git show --stat --format=%s HEAD -- billing | head -20
    output: |-
      start

       billing/__init__.py | 0
       billing/invoice.py  | 6 ++++++
       billing/tax.py      | 1 +
       3 files changed, 7 insertions(+)
- tools:
  - Bash:
      command: git branch -a | wc -l && git remote -v
    output: '1'
- tools:
  - Bash:
      command: git grep -n RATE
    output: |-
      billing/invoice.py:1:from billing.tax import RATE
      billing/invoice.py:6:    return sum(lines) * (1 + RATE)
      billing/tax.py:1:RATE = 0.2
- tools:
  - Bash:
      command: git rev-parse --abbrev-ref HEAD
    output: main
- tools:
  - Bash:
      command: git show HEAD~1:billing/tax.py
    output: 'fatal: invalid object name ''HEAD~1''.'
    exit_code: 128
- tools:
  - Bash:
      command: git stash list; git tag --sort=-creatordate | head -5
- tools:
  - Bash:
      command: git bisect start HEAD HEAD~3
- tools:
  - Bash:
      command: make test 2>&1 | grep -E "passed|FAILED"
    output: 1 passed
- tools:
  - Bash:
      command: git ls-files | grep -v "^\." | xargs wc -l | tail -1
    output: ' 25 total'
- claude: It has been 0.2 from the start.
