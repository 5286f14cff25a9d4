description: Local settings loosen the project's rules, and a subagent with its own mode makes a fix in a worktree that Claude
  enters.
project: none
session:
  mode: print
  permission_mode: default
  git: true
files:
  .claude/settings.json:
    permissions:
      ask:
      - Bash(pip install *)
      deny:
      - Read(.env*)
    hooks:
      PreToolUse:
      - matcher: Bash
        hooks:
        - type: command
          command: '"$CLAUDE_PROJECT_DIR"/.claude/hooks/danger.sh'
      SubagentStart:
      - matcher: fixer
        hooks:
        - type: command
          command: '"$CLAUDE_PROJECT_DIR"/.claude/hooks/note.sh'
      PostToolUse:
      - matcher: Bash
        hooks:
        - type: command
          command: '"$CLAUDE_PROJECT_DIR"/.claude/hooks/where.sh'
  .claude/settings.local.json:
    permissions:
      allow:
      - Bash(make:*)
      - Bash(pip:*)
      - EnterWorktree
      - ExitWorktree
  .claude/agents/fixer.md: |
    ---
    name: fixer
    description: Makes fixes.
    permissionMode: acceptEdits
    ---
    You make small fixes.
  .claude/hooks/danger.sh: |
    #!/bin/sh
    input=$(cat)
    get() { printf %s "$input" | jq -r "$1"; }
    if get .tool_input.command | grep -Eq 'rm -rf|reset --hard|push.* (-f|--force)|chmod 777'; then echo "MK_DANGER: that cannot be undone" >&2; exit 2; fi
  .claude/hooks/note.sh: |
    #!/bin/sh
    input=$(cat)
    get() { printf %s "$input" | jq -r "$1"; }
    get '{hookSpecificOutput: {hookEventName: .hook_event_name, additionalContext: "MK_NOTE: follow the house style"}}'
  .claude/hooks/where.sh: |
    #!/bin/sh
    input=$(cat)
    get() { printf %s "$input" | jq -r "$1"; }
    echo "$(get .hook_event_name) in $(basename "$(get .cwd)")" >> "$MARKS"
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
- user: Hotfix the version
- tools:
  - Bash:
      command: grep -n "^version" pyproject.toml
    output: 3:version = "1.4.0"
- tools:
  - EnterWorktree:
      name: version
- tools:
  - Agent:
      description: Bump the version
      prompt: Bump the version, and report briefly.
      subagent_type: fixer
      run_in_background: false
    steps:
    - tools:
      - Read:
          file_path: ${PROJECT}/.claude/worktrees/version/pyproject.toml
    - tools:
      - Edit:
          file_path: ${PROJECT}/.claude/worktrees/version/pyproject.toml
          old_string: 1.4.0
          new_string: 1.4.1
    - tools:
      - Bash:
          command: cp pyproject.toml pyproject.toml.orig
    - tools:
      - Bash:
          command: pip install -e . -q
    - tools:
      - Bash:
          command: cd billing && ls *.py
    - claude: MK_BUMPED
- tools:
  - Bash:
      command: git diff --stat && make test
    output: |2-
       pyproject.toml | 2 +-
       1 file changed, 1 insertion(+), 1 deletion(-)
      1 passed
- tools:
  - Bash:
      command: rm pyproject.toml.orig
- tools:
  - Bash:
      command: grep -r DB_URL . --exclude-dir=.git -l
    exit_code: 1
- tools:
  - ExitWorktree:
      action: keep
- tools:
  - Bash:
      command: git branch --list "worktree-*"
    output: + worktree-version
- claude: Bumped in the worktree.
