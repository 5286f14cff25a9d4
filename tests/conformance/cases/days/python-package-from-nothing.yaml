description: An empty repository becomes a package through heredocs and writes, with a broker for prompts.
project: none
session:
  mode: print
  permission_mode: default
  git: true
files:
  .claude/settings.json:
    hooks:
      PermissionRequest:
      - hooks:
        - type: command
          command: '"$CLAUDE_PROJECT_DIR"/.claude/hooks/broker.sh'
      PostToolUse:
      - matcher: Write
        hooks:
        - type: command
          command: '"$CLAUDE_PROJECT_DIR"/.claude/hooks/lint.sh'
      CwdChanged:
      - hooks:
        - type: command
          command: '"$CLAUDE_PROJECT_DIR"/.claude/hooks/where.sh'
      SessionStart:
      - hooks:
        - type: command
          command: '"$CLAUDE_PROJECT_DIR"/.claude/hooks/env.sh'
  .claude/hooks/broker.sh: |
    #!/bin/sh
    input=$(cat)
    get() { printf %s "$input" | jq -r "$1"; }
    case "$(get '.tool_input.command // .tool_input.file_path')" in
      *curl*|*push*|*.env*) echo '{"hookSpecificOutput": {"hookEventName": "PermissionRequest", "decision": {"behavior": "deny", "message": "MK_BROKER_SAYS_NO"}}}' ;;
      *) echo '{"hookSpecificOutput": {"hookEventName": "PermissionRequest", "decision": {"behavior": "allow"}}}' ;;
    esac
  .claude/hooks/lint.sh: |
    #!/bin/sh
    input=$(cat)
    get() { printf %s "$input" | jq -r "$1"; }
    if grep -Eq 'console.log|print\(|TODO' "$(get .tool_input.file_path)"; then echo "MK_LINT: remove debugging output and TODOs" >&2; exit 2; fi
  .claude/hooks/where.sh: |
    #!/bin/sh
    input=$(cat)
    get() { printf %s "$input" | jq -r "$1"; }
    echo "$(get .hook_event_name) in $(basename "$(get .cwd)")" >> "$MARKS"
  .claude/hooks/env.sh: |
    #!/bin/sh
    input=$(cat)
    get() { printf %s "$input" | jq -r "$1"; }
    echo 'export APP_ENV=test' >> "$CLAUDE_ENV_FILE"
  README.md: |
    # New
steps:
- user: Start a package called tally
- tools:
  - Bash:
      command: mkdir -p src/tally tests && touch src/tally/__init__.py
    writes:
      src/tally/__init__.py: ''
- tools:
  - Bash:
      command: |-
        cat > pyproject.toml <<EOF
        [project]
        name = "tally"
        EOF
    writes:
      pyproject.toml: |
        [project]
        name = "tally"
- tools:
  - Write:
      file_path: ${PROJECT}/src/tally/core.py
      content: |
        def count(xs):
            print(xs)
            return len(xs)
- tools:
  - Edit:
      file_path: ${PROJECT}/src/tally/core.py
      old_string: |2
            print(xs)
      new_string: ''
- tools:
  - Write:
      file_path: ${PROJECT}/tests/test_core.py
      content: |
        from tally.core import count

        assert count([1]) == 1
- tools:
  - Bash:
      command: PYTHONPATH=src python3 -B tests/test_core.py && echo PASS
    output: PASS
- tools:
  - Bash:
      command: cd src && python3 -B -c "import tally; print(tally.__name__)"
    output: tally
- tools:
  - Bash:
      command: cd ..
- tools:
  - Write:
      file_path: ${PROJECT}/.env.example
      content: |
        DEBUG=0
- tools:
  - Bash:
      command: printf "%s\n" __pycache__/ .venv/ > .gitignore
    writes:
      .gitignore: |
        __pycache__/
        .venv/
- tools:
  - Bash:
      command: echo $APP_ENV
    output: test
- tools:
  - Bash:
      command: git status --short | grep -v claude
    output: |-
      ?? .gitignore
      ?? pyproject.toml
      ?? src/
      ?? tests/
- claude: Created.
