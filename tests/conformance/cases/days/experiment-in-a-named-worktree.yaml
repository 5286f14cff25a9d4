description: A session that starts in a worktree edits, commits and compares with the main checkout.
project: none
session:
  mode: print
  permission_mode: acceptEdits
  git: true
  worktree: rate
  env:
    GIT_AUTHOR_NAME: Dev
    GIT_AUTHOR_EMAIL: dev@example.com
    GIT_COMMITTER_NAME: Dev
    GIT_COMMITTER_EMAIL: dev@example.com
files:
  .claude/settings.json:
    permissions:
      allow:
      - Bash(git add *)
      - Bash(git commit *)
      - Bash(make test)
    hooks:
      SessionStart:
      - hooks:
        - type: command
          command: '"$CLAUDE_PROJECT_DIR"/.claude/hooks/where.sh'
      PreToolUse:
      - matcher: Bash
        hooks:
        - type: command
          command: '"$CLAUDE_PROJECT_DIR"/.claude/hooks/danger.sh'
      PostToolUse:
      - matcher: Edit|Write
        hooks:
        - type: command
          command: '"$CLAUDE_PROJECT_DIR"/.claude/hooks/where.sh'
      Stop:
      - hooks:
        - type: command
          command: '"$CLAUDE_PROJECT_DIR"/.claude/hooks/where.sh'
  .claude/hooks/where.sh: |
    #!/bin/sh
    input=$(cat)
    get() { printf %s "$input" | jq -r "$1"; }
    echo "$(get .hook_event_name) in $(basename "$(get .cwd)")" >> "$MARKS"
  .claude/hooks/danger.sh: |
    #!/bin/sh
    input=$(cat)
    get() { printf %s "$input" | jq -r "$1"; }
    if get .tool_input.command | grep -Eq 'rm -rf|reset --hard|push.* (-f|--force)|chmod 777'; then echo "MK_DANGER: that cannot be undone" >&2; exit 2; fi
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
- user: Try a rate of 25%
- tools:
  - Bash:
      command: pwd && git branch --show-current
    output: |-
      ${PROJECT}/.claude/worktrees/rate
      worktree-rate
- tools:
  - Read:
      file_path: ${PROJECT}/.claude/worktrees/rate/billing/tax.py
- tools:
  - Edit:
      file_path: ${PROJECT}/.claude/worktrees/rate/billing/tax.py
      old_string: '0.2'
      new_string: '0.25'
- tools:
  - Bash:
      command: make test
    output: |-
      FAILED test_total
      make: *** [Makefile:2: test] Error 1
    exit_code: 2
- tools:
  - Read:
      file_path: ${PROJECT}/.claude/worktrees/rate/tests/check.py
- tools:
  - Edit:
      file_path: ${PROJECT}/.claude/worktrees/rate/tests/check.py
      old_string: '!= 12'
      new_string: '!= 12.5'
- tools:
  - Bash:
      command: make test
    output: 1 passed
- tools:
  - Bash:
      command: diff billing/tax.py ${PROJECT}/billing/tax.py
- tools:
  - Bash:
      command: git add -A && git commit -q -m "Raise the rate"
- tools:
  - Bash:
      command: git worktree list | wc -l
    output: '2'
- tools:
  - Bash:
      command: git -C ${PROJECT} status --short billing
- claude: It is committed in the worktree.
