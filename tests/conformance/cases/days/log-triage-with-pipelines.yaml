description: Logs are searched with pipelines and loops in default mode, where only reading goes unasked.
project: none
session:
  mode: print
  permission_mode: default
  git: true
files:
  .claude/settings.json:
    permissions:
      allow:
      - Bash(jq:*)
      deny:
      - Read(secrets/**)
    hooks:
      PreToolUse:
      - matcher: Bash
        hooks:
        - type: command
          command: '"$CLAUDE_PROJECT_DIR"/.claude/hooks/seen.sh awk'
          if: Bash(awk *)
        - type: command
          command: '"$CLAUDE_PROJECT_DIR"/.claude/hooks/seen.sh grep'
          if: Bash(grep *)
      Stop:
      - hooks:
        - type: command
          command: '"$CLAUDE_PROJECT_DIR"/.claude/hooks/log.sh'
  .claude/hooks/seen.sh: |
    #!/bin/sh
    input=$(cat)
    get() { printf %s "$input" | jq -r "$1"; }
    echo "$1: $(get '.tool_input.command // .tool_input.file_path // .tool_name' | head -1)" >> "$MARKS"
  .claude/hooks/log.sh: |
    #!/bin/sh
    input=$(cat)
    get() { printf %s "$input" | jq -r "$1"; }
    get '[.hook_event_name, (.tool_name // .source // .trigger // .reason), .agent_type] | map(select(. != null and . != "")) | join(" ")' | sed "s/^/${1:-log}: /" >> "$MARKS"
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
- user: Why did the app fail this morning?
- tools:
  - Bash:
      command: ls logs/ && wc -l logs/*.log
    output: |-
      app.log
      worker.log
        5 logs/app.log
        2 logs/worker.log
        7 total
- tools:
  - Bash:
      command: grep -h ERROR logs/*.log | cut -d' ' -f3- | sort | uniq -c | sort -rn | head
    output: |2-
            2 db timeout
            1 job 7 lost
            1 bad token
- tools:
  - Bash:
      command: awk '$2 == "ERROR" {n++} END {print n}' logs/app.log
- tools:
  - Bash:
      command: for f in logs/*.log; do echo "== $f"; tail -n 2 "$f"; done
- tools:
  - Bash:
      command: sed -n '2,4p' logs/app.log
    output: |-
      10:01 ERROR db timeout
      10:02 WARN slow query
      10:03 ERROR db timeout
- tools:
  - Bash:
      command: grep -c FATAL logs/app.log
    output: '0'
    exit_code: 1
- tools:
  - Bash:
      command: grep -rn "timeout" . --include="*.log" -A1 2>/dev/null
    output: |-
      logs/app.log:2:10:01 ERROR db timeout
      logs/app.log-3-10:02 WARN slow query
      logs/app.log:4:10:03 ERROR db timeout
      logs/app.log-5-10:04 ERROR bad token
- tools:
  - Bash:
      command: cat secrets/db.txt
- tools:
  - Bash:
      command: jq -r '.[] | select(.plan == "pro") | .id' data/users.json
    output: '1'
- tools:
  - Bash:
      command: grep ERROR logs/app.log > /tmp/errors.txt && wc -l /tmp/errors.txt
- tools:
  - Read:
      file_path: ${PROJECT}/logs/worker.log
      offset: 2
      limit: 1
- claude: The database timed out.
