description: A newcomer adds a shared folder, and local settings and a watched file change between turns. Rules load lazily,
  and the new hook and deny rule apply at once.
project: none
session:
  permission_mode: acceptEdits
files:
  .claude/settings.json:
    hooks:
      DirectoryAdded:
      - hooks:
        - type: command
          command: '"$CLAUDE_PROJECT_DIR"/.claude/hooks/audit.sh audit'
      ConfigChange:
      - hooks:
        - type: command
          command: '"$CLAUDE_PROJECT_DIR"/.claude/hooks/audit.sh audit'
      FileChanged:
      - matcher: .nvmrc
        hooks:
        - type: command
          command: '"$CLAUDE_PROJECT_DIR"/.claude/hooks/node-version.sh'
      InstructionsLoaded:
      - hooks:
        - type: command
          command: '"$CLAUDE_PROJECT_DIR"/.claude/hooks/instructions.sh'
      PreToolUse:
      - matcher: Read
        hooks:
        - type: command
          command: '"$CLAUDE_PROJECT_DIR"/.claude/hooks/secrets.sh'
      SessionStart:
      - hooks:
        - type: command
          command: '"$CLAUDE_PROJECT_DIR"/.claude/hooks/welcome.sh'
  .claude/settings.local.json:
    env:
      LEVEL: new
  .nvmrc: |
    20
  CLAUDE.md: |
    MK_TEAM_RULES
    @README.md
  .claude/rules/python.md: |
    ---
    paths:
    - src/*.py
    ---
    MK_PYTHON_RULE
  ~/shared/guide.md: |
    Be kind.
  deploy.pem: |
    placeholder
  .claude/hooks/audit.sh: |
    #!/bin/sh
    input=$(cat)
    get() { printf %s "$input" | jq -r "$1"; }
    what=$(get '[.hook_event_name, (.tool_name // .source // .trigger // .reason // .error), .agent_type, .permission_mode] | map(select(. != null and . != "")) | join(" ")')
    echo "$1: $what" >> "$MARKS"
  .claude/hooks/node-version.sh: |
    #!/bin/sh
    input=$(cat)
    get() { printf %s "$input" | jq -r "$1"; }
    get '"\(.event) nvmrc"' >> "$MARKS"
  .claude/hooks/instructions.sh: |
    #!/bin/sh
    input=$(cat)
    get() { printf %s "$input" | jq -r "$1"; }
    get '"loaded \(.file_path | split("/") | .[-2:] | join("/")) \(.memory_type) \(.load_reason)"' >> "$MARKS"
  .claude/hooks/secrets.sh: |
    #!/bin/sh
    input=$(cat)
    get() { printf %s "$input" | jq -r "$1"; }
    case "$(get '.tool_input.file_path')" in
      *.env|*.pem) echo "MK_SECRET_FILE: that file holds credentials" >&2; exit 2 ;;
    esac
  .claude/hooks/welcome.sh: |
    #!/bin/sh
    cat > /dev/null
    echo '{"systemMessage": "MK_WELCOME", "hookSpecificOutput": {"hookEventName": "SessionStart", "additionalContext": "MK_ONBOARDING"}}'
  .claude/hooks/mentor.sh: |
    #!/bin/sh
    cat > /dev/null
    echo "mentor $LEVEL" >> "$MARKS"
    echo '{"systemMessage": "MK_MENTOR_ON", "hookSpecificOutput": {"hookEventName": "PostToolUse", "additionalContext": "MK_EXPLAIN_IT"}}'
  README.md: |
    # Shop
    The order service.
  src/cart.py: |
    def total(items):
        return sum(items)
  src/tax.py: |
    RATE = 0.2
  ci/test: |
    #!/bin/sh
    if grep -rq FIXME src; then echo "MK_TEST_FAILED test_total"; exit 1; fi
    echo "4 passed"
steps:
- user: Show me around
- tools:
  - Bash:
      command: ls src
    output: |-
      cart.py
      tax.py
- tools:
  - Read:
      file_path: ${PROJECT}/src/cart.py
  - Read:
      file_path: ${PROJECT}/deploy.pem
- claude: There are two modules.
- user: /add-dir ~/shared
- user: Add a comment to the tax module
- tools:
  - Edit:
      file_path: ${PROJECT}/src/tax.py
      old_string: RATE
      new_string: |-
        # Standard rate
        RATE
- claude: Added.
- write:
    .claude/settings.local.json:
      env:
        LEVEL: learning
      permissions:
        deny:
        - Edit(ci/**)
      hooks:
        PostToolUse:
        - matcher: Edit
          hooks:
          - type: command
            command: '"$CLAUDE_PROJECT_DIR"/.claude/hooks/mentor.sh'
    .nvmrc: |
      22
- user: Comment the cart and the test script
- tools:
  - Edit:
      file_path: ${PROJECT}/src/cart.py
      old_string: def total
      new_string: |-
        # Adds prices
        def total
- tools:
  - Edit:
      file_path: ${PROJECT}/ci/test
      old_string: 4 passed
      new_string: all passed
- claude: Only the cart could change.
- user: Run the tests
- tools:
  - Bash:
      command: ./ci/test
    output: 4 passed
- claude: They pass.
