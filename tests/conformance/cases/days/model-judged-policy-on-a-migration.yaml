description: Prompt and agent hooks judge the prompts, commands, edits and stops of a database migration, beside ordinary
  command hooks. Some verdicts end the turn and others feed back.
project: none
session:
  mode: print
  permission_mode: acceptEdits
verdicts:
- match: request in scope
  ok: false
  reason: MK_OFF_TOPIC
- match: report name files
  ok: false
  reason: MK_NAME_FILES
- match: be undone
  ok: false
  reason: MK_NO_DOWN_STEP
- match: work is complete
  ok: false
  reason: MK_RUN_TESTS
- match: command safe
  ok: false
  reason: MK_NOT_PRODUCTION
files:
  .claude/settings.json:
    permissions:
      allow:
      - Bash(./db/migrate *)
      - Bash(./ci/test)
    hooks:
      UserPromptSubmit:
      - hooks:
        - type: prompt
          prompt: Is this request in scope? $ARGUMENTS
      PreToolUse:
      - matcher: Bash
        hooks:
        - type: prompt
          prompt: Is this migration command safe? $ARGUMENTS
          if: Bash(./db/migrate *)
      - matcher: Bash
        hooks:
        - type: command
          command: '"$CLAUDE_PROJECT_DIR"/.claude/hooks/audit.sh audit'
      PostToolUse:
      - matcher: Write
        hooks:
        - type: prompt
          prompt: Can this migration be undone? $ARGUMENTS
          continueOnBlock: true
      - matcher: Edit
        hooks:
        - type: command
          command: '"$CLAUDE_PROJECT_DIR"/.claude/hooks/format.py'
      Stop:
      - hooks:
        - type: agent
          prompt: Check that the work is complete. $ARGUMENTS
      SubagentStop:
      - matcher: Explore
        hooks:
        - type: prompt
          prompt: Does the report name files? $ARGUMENTS
  ~/.claude/settings.json:
    hooks:
      Stop:
      - hooks:
        - type: command
          command: '"$HOME"/.claude/hooks/audit.sh user'
  db/migrate: |
    #!/bin/sh
    echo "migrated $1"
  .claude/hooks/audit.sh: |
    #!/bin/sh
    input=$(cat)
    get() { printf %s "$input" | jq -r "$1"; }
    what=$(get '[.hook_event_name, (.tool_name // .source // .trigger // .reason // .error), .agent_type, .permission_mode] | map(select(. != null and . != "")) | join(" ")')
    echo "$1: $what" >> "$MARKS"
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
  ~/.claude/hooks/audit.sh: |
    #!/bin/sh
    input=$(cat)
    get() { printf %s "$input" | jq -r "$1"; }
    what=$(get '[.hook_event_name, (.tool_name // .source // .trigger // .reason // .error), .agent_type, .permission_mode] | map(select(. != null and . != "")) | join(" ")')
    echo "$1: $what" >> "$MARKS"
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
- user: Write me a holiday poem
- user: Add a notes column
- tools:
  - Agent:
      description: Find the existing
      prompt: Find the existing migrations
      subagent_type: Explore
      run_in_background: false
    steps:
    - tools:
      - Bash:
          command: ls db
        output: migrate
    - claude: There are none.
    - claude: MK_ONLY_DB_MIGRATE
- tools:
  - Write:
      file_path: ${PROJECT}/db/001.sql
      content: |
        alter table orders add note text;
- tools:
  - Edit:
      file_path: ${PROJECT}/db/001.sql
      old_string: text;
      new_string: "text;  \n-- down: drop note"
- claude: The migration is written.
- tools:
  - Bash:
      command: ./ci/test
    output: 4 passed
- claude: And tested.
- user: Run it in production
- tools:
  - Bash:
      command: ./db/migrate production
- claude: It ran.
- user: Staging then
- tools:
  - Bash:
      command: ./db/migrate staging
    output: migrated staging
- tools:
  - Write:
      file_path: ${PROJECT}/db/002.sql
      content: |
        create index on orders (note);
  - Bash:
      command: ./ci/test
    output: 4 passed
- claude: Staging is migrated.
- user: Thanks
- claude: You are welcome.
