description: Work moves between the packages of a monorepo. Nested instructions, path rules and includes load as files are
  touched, cd moves the hooks, and /clear starts over.
project: none
session:
  mode: print
  permission_mode: acceptEdits
files:
  .claude/settings.json:
    permissions:
      allow:
      - Bash(./check)
    hooks:
      InstructionsLoaded:
      - hooks:
        - type: command
          command: '"$CLAUDE_PROJECT_DIR"/.claude/hooks/instructions.sh'
      CwdChanged:
      - hooks:
        - type: command
          command: '"$CLAUDE_PROJECT_DIR"/.claude/hooks/cwd.sh'
      PreToolUse:
      - matcher: Bash
        hooks:
        - type: command
          command: '"$CLAUDE_PROJECT_DIR"/.claude/hooks/package.sh'
      - matcher: Edit
        hooks:
        - type: command
          command: '"$CLAUDE_PROJECT_DIR"/.claude/hooks/generated.sh'
          if: Edit(**/gen/**)
      PostToolUse:
      - matcher: Write|Edit
        hooks:
        - type: command
          command: '"$CLAUDE_PROJECT_DIR"/.claude/hooks/format.py'
      SessionStart:
      - matcher: startup|clear
        hooks:
        - type: command
          command: '"$CLAUDE_PROJECT_DIR"/.claude/hooks/brief.sh'
  CLAUDE.md: |
    MK_ROOT_RULES

    @docs/style.md
  docs/style.md: |
    MK_STYLE: short functions.
  ~/.claude/CLAUDE.md: |
    MK_PERSONAL: be brief.
  CLAUDE.local.md: |
    MK_LOCAL_NOTES
  .claude/rules/commits.md: |
    MK_COMMIT_RULE
  .claude/rules/sql.md: |
    ---
    paths:
    - '**/*.sql'
    ---
    MK_SQL_RULE
  packages/web/CLAUDE.md: |
    MK_WEB_RULES

    @tokens.md
  packages/web/tokens.md: |
    MK_WEB_TOKENS
  packages/api/CLAUDE.md: |
    MK_API_RULES
  packages/web/app.ts: |
    export const title = "Shop";
  packages/web/gen/client.ts: |
    export const v = 1;
  packages/api/schema.sql: |
    create table orders (id int);
  packages/web/check: |
    #!/bin/sh
    echo "web ok"
  packages/api/check: |
    #!/bin/sh
    echo "MK_API_BROKEN"; exit 3
  .claude/hooks/instructions.sh: |
    #!/bin/sh
    input=$(cat)
    get() { printf %s "$input" | jq -r "$1"; }
    get '"loaded \(.file_path | split("/") | .[-2:] | join("/")) \(.memory_type) \(.load_reason)"' >> "$MARKS"
  .claude/hooks/cwd.sh: |
    #!/bin/sh
    input=$(cat)
    get() { printf %s "$input" | jq -r "$1"; }
    get '"cd \(.old_cwd) -> \(.new_cwd)"' >> "$MARKS"
  .claude/hooks/package.sh: |
    #!/bin/sh
    input=$(cat)
    get() { printf %s "$input" | jq -r "$1"; }
    case "$(get '.cwd')" in
      */web) echo '{"hookSpecificOutput": {"hookEventName": "PreToolUse", "additionalContext": "MK_IN_WEB: this package uses pnpm"}}' ;;
      */api) echo '{"hookSpecificOutput": {"hookEventName": "PreToolUse", "additionalContext": "MK_IN_API: this package uses uv"}}' ;;
    esac
  .claude/hooks/generated.sh: |
    #!/bin/sh
    cat > /dev/null
    echo '{"hookSpecificOutput": {"hookEventName": "PreToolUse", "permissionDecision": "deny", "permissionDecisionReason": "MK_GENERATED: edit the schema"}}'
  .claude/hooks/format.py: |
    #!/usr/bin/env python3
    import json, os, sys
    path = json.load(sys.stdin)["tool_input"]["file_path"]
    old = open(path).read()
    new = "".join(line.rstrip() + "\n" for line in old.splitlines())
    if new != old:
        open(path, "w").write(new)
    with open(os.environ["MARKS"], "a") as marks:
        print("format", os.path.basename(path), "changed" if new != old else "clean", file=marks)
  .claude/hooks/brief.sh: |
    #!/bin/sh
    input=$(cat)
    get() { printf %s "$input" | jq -r "$1"; }
    echo "MK_BRIEF_$(get '.source | ascii_upcase'): the team works on main"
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
- user: Rename the shop in the web package
- tools:
  - Bash:
      command: cd packages/web
- tools:
  - Read:
      file_path: ${PROJECT}/packages/web/app.ts
  - Read:
      file_path: ${PROJECT}/packages/web/gen/client.ts
- tools:
  - Edit:
      file_path: ${PROJECT}/packages/web/app.ts
      old_string: Shop
      new_string: Store
  - Edit:
      file_path: ${PROJECT}/packages/web/gen/client.ts
      old_string: '1'
      new_string: '2'
- tools:
  - Bash:
      command: ./check
    output: web ok
- claude: Renamed.
- user: Now add a column in the API
- tools:
  - Bash:
      command: cd ../api
- tools:
  - Read:
      file_path: ${PROJECT}/packages/api/schema.sql
- tools:
  - Edit:
      file_path: ${PROJECT}/packages/api/schema.sql
      old_string: id int
      new_string: id int, note text
- tools:
  - Bash:
      command: ./check
    output: MK_API_BROKEN
    exit_code: 3
- claude: The check fails.
- user: /clear
- user: Where are we?
- tools:
  - Bash:
      command: ls packages
    output: |-
      api
      web
- tools:
  - Read:
      file_path: ${PROJECT}/packages/api/schema.sql
- tools:
  - Bash:
      command: cd packages/api && cat schema.sql
    output: create table orders (id int, note text);
- tools:
  - Bash:
      command: ls
    output: |-
      CLAUDE.md
      check
      schema.sql
- claude: In the API package.
