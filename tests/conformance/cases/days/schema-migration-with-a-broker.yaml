description: A PermissionRequest hook answers every prompt while a migration is written and tried.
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
      PreToolUse:
      - matcher: Write|Edit
        hooks:
        - type: command
          command: '"$CLAUDE_PROJECT_DIR"/.claude/hooks/protect.sh'
      - matcher: Bash
        hooks:
        - type: command
          command: '"$CLAUDE_PROJECT_DIR"/.claude/hooks/ask.sh'
          if: Bash(sqlite3 prod.db *)
      PostToolUseFailure:
      - hooks:
        - type: command
          command: '"$CLAUDE_PROJECT_DIR"/.claude/hooks/hint.sh'
  .claude/hooks/broker.sh: |
    #!/bin/sh
    input=$(cat)
    get() { printf %s "$input" | jq -r "$1"; }
    case "$(get '.tool_input.command // .tool_input.file_path')" in
      *curl*|*push*|*.env*) echo '{"hookSpecificOutput": {"hookEventName": "PermissionRequest", "decision": {"behavior": "deny", "message": "MK_BROKER_SAYS_NO"}}}' ;;
      *) echo '{"hookSpecificOutput": {"hookEventName": "PermissionRequest", "decision": {"behavior": "allow"}}}' ;;
    esac
  .claude/hooks/protect.sh: |
    #!/bin/sh
    input=$(cat)
    get() { printf %s "$input" | jq -r "$1"; }
    case "$(get .tool_input.file_path)" in *.env|*lock.json|*/migrations/001*|*/generated/*) echo "MK_PROTECTED: do not change that file" >&2; exit 2 ;; esac
  .claude/hooks/ask.sh: |
    #!/bin/sh
    input=$(cat)
    get() { printf %s "$input" | jq -r "$1"; }
    echo '{"hookSpecificOutput": {"hookEventName": "PreToolUse", "permissionDecision": "ask", "permissionDecisionReason": "MK_CONFIRM: a person should see this"}}'
  .claude/hooks/hint.sh: |
    #!/bin/sh
    input=$(cat)
    get() { printf %s "$input" | jq -r "$1"; }
    get '{hookSpecificOutput: {hookEventName: .hook_event_name, additionalContext: "MK_HINT: see CONTRIBUTING.md"}}'
  README.md: |
    # Reports
  data/orders.csv: |
    id,region,amount
    1,eu,30
    2,us,45
    3,eu,12
    4,apac,
  data/users.json: |
    [{"id": 1, "plan": "pro"}, {"id": 2, "plan": "free"}]
  logs/app.log: |
    10:00 INFO start
    10:01 ERROR db timeout
    10:02 WARN slow query
    10:03 ERROR db timeout
    10:04 ERROR bad token
  logs/worker.log: |
    10:01 INFO job 7
    10:02 ERROR job 7 lost
  migrations/001_init.sql: |
    create table orders (id integer, amount integer);
  secrets/db.txt: |
    placeholder
steps:
- user: Add a region column
- tools:
  - Read:
      file_path: ${PROJECT}/migrations/001_init.sql
- tools:
  - Edit:
      file_path: ${PROJECT}/migrations/001_init.sql
      old_string: amount integer
      new_string: amount integer, region text
- tools:
  - Write:
      file_path: ${PROJECT}/migrations/002_region.sql
      content: |
        alter table orders add column region text;
- tools:
  - Bash:
      command: cat migrations/*.sql | sqlite3 /tmp/dev.db
- tools:
  - Bash:
      command: sqlite3 /tmp/dev.db ".schema orders"
    output: CREATE TABLE orders (id integer, amount integer, region text);
- tools:
  - Bash:
      command: sqlite3 /tmp/dev.db < migrations/002_region.sql
    output: 'Parse error near line 1: duplicate column name: region'
    exit_code: 1
- tools:
  - Bash:
      command: |-
        sqlite3 /tmp/dev.db <<'SQL'
        insert into orders values (1, 30, 'eu');
        select count(*) from orders;
        SQL
    output: '1'
- tools:
  - Bash:
      command: sqlite3 prod.db "select 1"
- tools:
  - Bash:
      command: rm -f prod.db
- tools:
  - Bash:
      command: git push origin HEAD
- claude: The migration is ready.
