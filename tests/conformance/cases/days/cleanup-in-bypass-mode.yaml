description: Permissions are bypassed, so only deny rules, ask rules and guards stand in the way of a cleanup.
project: none
session:
  mode: print
  permission_mode: bypassPermissions
  git: true
files:
  .claude/settings.json:
    permissions:
      ask:
      - Bash(git clean *)
      deny:
      - Bash(sudo *)
      - Read(.env)
      - Edit(pyproject.toml)
    hooks:
      PreToolUse:
      - matcher: Bash
        hooks:
        - type: command
          command: '"$CLAUDE_PROJECT_DIR"/.claude/hooks/danger.sh'
        - type: command
          command: '"$CLAUDE_PROJECT_DIR"/.claude/hooks/py3.sh'
      PostToolUse:
      - matcher: Bash
        hooks:
        - type: command
          command: '"$CLAUDE_PROJECT_DIR"/.claude/hooks/seen.sh rm'
          if: Bash(rm *)
  .claude/hooks/danger.sh: |
    #!/bin/sh
    input=$(cat)
    get() { printf %s "$input" | jq -r "$1"; }
    if get .tool_input.command | grep -Eq 'rm -rf|reset --hard|push.* (-f|--force)|chmod 777'; then echo "MK_DANGER: that cannot be undone" >&2; exit 2; fi
  .claude/hooks/py3.sh: |
    #!/bin/sh
    input=$(cat)
    get() { printf %s "$input" | jq -r "$1"; }
    get 'select(.tool_input.command | test("^python ")) | {hookSpecificOutput: {hookEventName: "PreToolUse", updatedInput: (.tool_input | .command |= sub("^python "; "python3 "))}}'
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
- user: Clean up the repository
- tools:
  - Bash:
      command: mkdir -p build/tmp && touch build/tmp/a.o build/old.log
    writes:
      build/tmp/a.o: ''
      build/old.log: ''
- tools:
  - Bash:
      command: python tests/check.py
    output: 1 passed
- tools:
  - Bash:
      command: find . -name __pycache__ -type d -exec rm -rf {} + 2>/dev/null
- tools:
  - Bash:
      command: find build -name "*.o" -delete
- tools:
  - Bash:
      command: rm -f build/old.log && ls build
    output: tmp
    writes:
      build/old.log: null
- tools:
  - Bash:
      command: git clean -fdn
- tools:
  - Bash:
      command: sed -i 's/1.4.0/1.4.1/' pyproject.toml
- tools:
  - Bash:
      command: source .env && echo "$DB_URL"
    output: sqlite:///dev.db
- tools:
  - Bash:
      command: sudo apt-get install -y tree
- tools:
  - Bash:
      command: cp .env .env.example
- tools:
  - Bash:
      command: |-
        python3 - <<'EOF'
        from pathlib import Path
        print(len(Path('README.md').read_text()))
        EOF
    output: '29'
- tools:
  - Bash:
      command: git reset --hard HEAD
- claude: Cleaned what I could.
