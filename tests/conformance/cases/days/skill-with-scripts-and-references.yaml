description: Claude picks a skill, reads its reference and runs its script, and a path rule loads on the way.
project: none
session:
  mode: print
  permission_mode: default
  git: true
files:
  .claude/settings.json:
    permissions:
      allow:
      - Skill(report)
      - Edit(reports/**)
      deny:
      - Edit(data/**)
    hooks:
      PreToolUse:
      - matcher: Skill
        hooks:
        - type: command
          command: '"$CLAUDE_PROJECT_DIR"/.claude/hooks/log.sh'
      InstructionsLoaded:
      - hooks:
        - type: command
          command: '"$CLAUDE_PROJECT_DIR"/.claude/hooks/log.sh'
      PostToolUse:
      - matcher: Write
        hooks:
        - type: command
          command: '"$CLAUDE_PROJECT_DIR"/.claude/hooks/warn.sh'
  .claude/skills/report/SKILL.md: |
    ---
    name: report
    description: Makes reports.
    allowed-tools: Bash(.claude/skills/report/scripts/*)
    ---
    MK_REPORT $ARGUMENTS. See reference.md.
  .claude/hooks/log.sh: |
    #!/bin/sh
    input=$(cat)
    get() { printf %s "$input" | jq -r "$1"; }
    get '[.hook_event_name, (.tool_name // .source // .trigger // .reason), .agent_type] | map(select(. != null and . != "")) | join(" ")' | sed "s/^/${1:-log}: /" >> "$MARKS"
  .claude/hooks/warn.sh: |
    #!/bin/sh
    input=$(cat)
    get() { printf %s "$input" | jq -r "$1"; }
    echo '{"systemMessage": "MK_HEADS_UP"}'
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
  .claude/skills/report/reference.md: |
    Sum by region.
  .claude/skills/report/scripts/sum.sh: |
    #!/bin/sh
    tail -n +2 "$1" | wc -l
  .claude/rules/data.md: |
    ---
    paths:
    - data/**
    ---
    MK_DATA_RULE: never edit raw data.
steps:
- user: Make the weekly report
- tools:
  - Skill:
      skill: report
      args: weekly
- tools:
  - Read:
      file_path: ${PROJECT}/.claude/skills/report/reference.md
- tools:
  - Read:
      file_path: ${PROJECT}/data/orders.csv
- tools:
  - Bash:
      command: .claude/skills/report/scripts/sum.sh data/orders.csv
    output: '4'
- tools:
  - Bash:
      command: bash .claude/skills/report/scripts/sum.sh data/orders.csv
- tools:
  - Edit:
      file_path: ${PROJECT}/data/orders.csv
      old_string: apac,
      new_string: apac,0
- tools:
  - Bash:
      command: mkdir -p reports
- tools:
  - Write:
      file_path: ${PROJECT}/reports/weekly.md
      content: |
        # Week 1

        4 orders
- tools:
  - Bash:
      command: column -s, -t < data/orders.csv > /dev/null; cat reports/weekly.md
    output: |-
      # Week 1

      4 orders
- tools:
  - Skill:
      skill: pdf
- claude: Written.
