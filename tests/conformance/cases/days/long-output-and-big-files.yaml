description: Large outputs and files are paged through, with a hook on every read.
project: none
session:
  mode: print
  permission_mode: acceptEdits
  git: true
files:
  .claude/settings.json:
    permissions:
      allow:
      - Bash(awk:*)
      - Bash(gzip *)
    hooks:
      PostToolUse:
      - matcher: Read
        hooks:
        - type: command
          command: '"$CLAUDE_PROJECT_DIR"/.claude/hooks/seen.sh read'
      - matcher: Bash
        hooks:
        - type: command
          command: '"$CLAUDE_PROJECT_DIR"/.claude/hooks/note.sh'
          if: Bash(tail *)
  .claude/hooks/seen.sh: |
    #!/bin/sh
    input=$(cat)
    get() { printf %s "$input" | jq -r "$1"; }
    echo "$1: $(get '.tool_input.command // .tool_input.file_path // .tool_name' | head -1)" >> "$MARKS"
  .claude/hooks/note.sh: |
    #!/bin/sh
    input=$(cat)
    get() { printf %s "$input" | jq -r "$1"; }
    get '{hookSpecificOutput: {hookEventName: .hook_event_name, additionalContext: "MK_NOTE: follow the house style"}}'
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
  logs/access.log: |
    GET /p/0 500
    GET /p/1 200
    GET /p/2 200
    GET /p/3 200
    GET /p/4 200
    GET /p/5 200
    GET /p/6 200
    GET /p/7 200
    GET /p/8 200
    GET /p/9 500
    GET /p/10 200
    GET /p/11 200
    GET /p/12 200
    GET /p/13 200
    GET /p/14 200
    GET /p/15 200
    GET /p/16 200
    GET /p/17 200
    GET /p/18 500
    GET /p/19 200
    GET /p/20 200
    GET /p/21 200
    GET /p/22 200
    GET /p/23 200
    GET /p/24 200
    GET /p/25 200
    GET /p/26 200
    GET /p/27 500
    GET /p/28 200
    GET /p/29 200
    GET /p/30 200
    GET /p/31 200
    GET /p/32 200
    GET /p/33 200
    GET /p/34 200
    GET /p/35 200
    GET /p/36 500
    GET /p/37 200
    GET /p/38 200
    GET /p/39 200
steps:
- user: Which pages fail?
- tools:
  - Bash:
      command: wc -l logs/*
    output: |2-
       40 logs/access.log
        5 logs/app.log
        2 logs/worker.log
       47 total
- tools:
  - Read:
      file_path: ${PROJECT}/logs/access.log
      limit: 10
- tools:
  - Read:
      file_path: ${PROJECT}/logs/access.log
      offset: 30
      limit: 20
- tools:
  - Read:
      file_path: ${PROJECT}/logs/access.log
      offset: 30
      limit: 20
- tools:
  - Bash:
      command: awk '$3 == 500 {print $2}' logs/access.log
    output: |-
      /p/0
      /p/9
      /p/18
      /p/27
      /p/36
- tools:
  - Bash:
      command: tail -n +35 logs/access.log | head -3
    output: |-
      GET /p/34 200
      GET /p/35 200
      GET /p/36 500
- tools:
  - Bash:
      command: seq 1 200 | tail -3
    output: |-
      198
      199
      200
- tools:
  - Bash:
      command: grep -v " 200$" logs/access.log > logs/failed.log
- tools:
  - Read:
      file_path: ${PROJECT}/logs/failed.log
- tools:
  - Bash:
      command: gzip -kn logs/access.log && zcat logs/access.log.gz | wc -l
- tools:
  - Read:
      file_path: ${PROJECT}/logs/missing.log
- tools:
  - Bash:
      command: sort -t/ -k3 -n logs/failed.log | uniq | tail -1
- claude: Every ninth page fails.
