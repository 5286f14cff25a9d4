description: A feature is built on a branch and committed, with git hooks chosen by `if`.
project: none
session:
  mode: print
  permission_mode: acceptEdits
  git: true
  env:
    GIT_AUTHOR_NAME: Dev
    GIT_AUTHOR_EMAIL: dev@example.com
    GIT_COMMITTER_NAME: Dev
    GIT_COMMITTER_EMAIL: dev@example.com
files:
  .claude/settings.json:
    permissions:
      allow:
      - Bash(make test)
      - Bash(git add:*)
      - Bash(git commit:*)
      - Bash(git checkout:*)
      ask:
      - Bash(git push:*)
      deny:
      - Read(./.env)
    hooks:
      SessionStart:
      - hooks:
        - type: command
          command: '"$CLAUDE_PROJECT_DIR"/.claude/hooks/brief.sh'
      UserPromptSubmit:
      - hooks:
        - type: command
          command: '"$CLAUDE_PROJECT_DIR"/.claude/hooks/branch.sh'
      PreToolUse:
      - matcher: Bash
        hooks:
        - type: command
          command: '"$CLAUDE_PROJECT_DIR"/.claude/hooks/danger.sh'
        - type: command
          command: '"$CLAUDE_PROJECT_DIR"/.claude/hooks/seen.sh commit'
          if: Bash(git commit *)
      PostToolUse:
      - matcher: Edit|Write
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
  .claude/hooks/danger.sh: |
    #!/bin/sh
    input=$(cat)
    get() { printf %s "$input" | jq -r "$1"; }
    if get .tool_input.command | grep -Eq 'rm -rf|reset --hard|push.* (-f|--force)|chmod 777'; then echo "MK_DANGER: that cannot be undone" >&2; exit 2; fi
  .claude/hooks/seen.sh: |
    #!/bin/sh
    input=$(cat)
    get() { printf %s "$input" | jq -r "$1"; }
    echo "$1: $(get '.tool_input.command // .tool_input.file_path // .tool_name' | head -1)" >> "$MARKS"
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
- user: Add discounts to invoices
- tools:
  - Bash:
      command: git status --short && git log --format=%s -5
      description: Check the state
    output: start
  - Bash:
      command: grep -rn "total(" --include="*.py" . | sort | head -20
    output: |-
      billing/invoice.py:4:def total(lines):
      tests/check.py:6:if total([10]) != 12:
- tools:
  - Bash:
      command: git checkout -b feature/discounts
    git:
      switch: feature/discounts
    output: Switched to a new branch 'feature/discounts'
- tools:
  - Read:
      file_path: ${PROJECT}/billing/invoice.py
- tools:
  - Edit:
      file_path: ${PROJECT}/billing/invoice.py
      old_string: |-
        def total(lines):
            # TODO: discounts
      new_string: 'def total(lines, discount=0): '
- tools:
  - Edit:
      file_path: ${PROJECT}/billing/invoice.py
      old_string: sum(lines)
      new_string: (sum(lines) - discount)
- tools:
  - Bash:
      command: make test 2>&1 | tail -20
    output: 1 passed
- claude: Discounts work.
- user: Commit and push
- tools:
  - Bash:
      command: git diff --stat
    output: |2-
       billing/invoice.py | 5 ++---
       1 file changed, 2 insertions(+), 3 deletions(-)
  - Bash:
      command: cat .env
- tools:
  - Bash:
      command: |-
        git add billing/invoice.py && git commit -q -m "$(cat <<'EOF'
        Add discounts

        The tests pass.
        EOF
        )"
    git:
      add:
      - billing/invoice.py
      commit: Add discounts
- tools:
  - Bash:
      command: git push -u origin feature/discounts
- claude: Committed. The push needs you.
