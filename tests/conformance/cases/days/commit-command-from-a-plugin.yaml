description: A plugin brings a commit command, a guard and an agent, beside the user's own hooks.
project: none
session:
  mode: print
  permission_mode: default
  git: true
  plugins:
  - plugins/flow
  env:
    GIT_AUTHOR_NAME: Dev
    GIT_AUTHOR_EMAIL: dev@example.com
    GIT_COMMITTER_NAME: Dev
    GIT_COMMITTER_EMAIL: dev@example.com
files:
  .claude/settings.json:
    permissions:
      allow:
      - Edit(billing/**)
      - Edit(tests/**)
    hooks:
      PostToolUse:
      - matcher: Bash
        hooks:
        - type: command
          command: '"$CLAUDE_PROJECT_DIR"/.claude/hooks/seen.sh git'
          if: Bash(git *)
  plugins/flow/.claude-plugin/plugin.json:
    name: flow
    version: 1.0.0
  plugins/flow/hooks/hooks.json:
    hooks:
      PreToolUse:
      - matcher: Bash
        hooks:
        - type: command
          command: '"${CLAUDE_PLUGIN_ROOT}"/scripts/danger.sh'
      SessionStart:
      - hooks:
        - type: command
          command: '"${CLAUDE_PLUGIN_ROOT}"/scripts/brief.sh'
  plugins/flow/scripts/danger.sh: |
    #!/bin/sh
    input=$(cat)
    get() { printf %s "$input" | jq -r "$1"; }
    if get .tool_input.command | grep -Eq 'rm -rf|reset --hard|push.* (-f|--force)|chmod 777'; then echo "MK_DANGER: that cannot be undone" >&2; exit 2; fi
  plugins/flow/scripts/brief.sh: |
    #!/bin/sh
    input=$(cat)
    get() { printf %s "$input" | jq -r "$1"; }
    echo "MK_BRIEF_$(get '.source | ascii_upcase'): run the tests before you commit"
  plugins/flow/commands/commit.md: |
    ---
    description: Commits.
    allowed-tools: Bash(git add:*), Bash(git commit:*), Bash(git status:*)
    ---
    MK_COMMIT the change: $ARGUMENTS
  plugins/flow/agents/checker.md: |
    ---
    name: checker
    description: Finds leftovers.
    ---
    You look for leftovers.
  ~/.claude/settings.json:
    hooks:
      Stop:
      - hooks:
        - type: command
          command: '"$HOME"/.claude/hooks/log.sh user'
  .claude/hooks/seen.sh: |
    #!/bin/sh
    input=$(cat)
    get() { printf %s "$input" | jq -r "$1"; }
    echo "$1: $(get '.tool_input.command // .tool_input.file_path // .tool_name' | head -1)" >> "$MARKS"
  ~/.claude/hooks/log.sh: |
    #!/bin/sh
    input=$(cat)
    get() { printf %s "$input" | jq -r "$1"; }
    get '[.hook_event_name, (.tool_name // .source // .trigger // .reason), .agent_type] | map(select(. != null and . != "")) | join(" ")' | sed "s/^/${1:-log}: /" >> "$MARKS"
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
- user: Remove the stale TODO
- tools:
  - Read:
      file_path: ${PROJECT}/billing/invoice.py
- tools:
  - Edit:
      file_path: ${PROJECT}/billing/invoice.py
      old_string: |2
            # TODO: discounts
      new_string: ''
- tools:
  - Agent:
      description: Check for other TODOs
      prompt: Check for other TODOs, and report briefly.
      subagent_type: flow:checker
      run_in_background: false
    steps:
    - tools:
      - Bash:
          command: grep -rn "TODO\|FIXME" billing tests || echo none
        output: none
    - tools:
      - Bash:
          command: make lint
    - claude: MK_NONE_LEFT
- claude: Removed.
- user: /flow:commit tidy
- tools:
  - Bash:
      command: git status --porcelain
    output: ' M billing/invoice.py'
  - Bash:
      command: git diff --cached --name-only
- tools:
  - Bash:
      command: git add billing/
- tools:
  - Bash:
      command: |-
        git commit -q -m "$(cat <<'EOF'
        Remove a stale note

        The tests pass.
        EOF
        )"
- tools:
  - Bash:
      command: git push --force-with-lease
- tools:
  - Bash:
      command: git log -1 --format=%s
    output: Remove a stale note
- claude: Committed.
- user: Tag it
- tools:
  - Bash:
      command: git tag -a v1.4.1 -m "Release 1.4.1"
- tools:
  - Bash:
      command: git commit --amend --no-edit -q
- claude: I need permission.
