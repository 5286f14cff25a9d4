description: A notebook and JSON settings are edited, with a watcher on an env file and hooks on protected folders.
project: none
session:
  mode: print
  permission_mode: acceptEdits
  git: true
files:
  .claude/settings.json:
    permissions:
      allow:
      - Bash(jq *)
    hooks:
      PostToolUse:
      - matcher: NotebookEdit
        hooks:
        - type: command
          command: '"$CLAUDE_PROJECT_DIR"/.claude/hooks/log.sh'
      PreToolUse:
      - matcher: Edit|Write|NotebookEdit
        hooks:
        - type: command
          command: '"$CLAUDE_PROJECT_DIR"/.claude/hooks/seen.sh edit'
      PermissionRequest:
      - hooks:
        - type: command
          command: '"$CLAUDE_PROJECT_DIR"/.claude/hooks/log.sh'
  .claude/hooks/log.sh: |
    #!/bin/sh
    input=$(cat)
    get() { printf %s "$input" | jq -r "$1"; }
    get '[.hook_event_name, (.tool_name // .source // .trigger // .reason), .agent_type] | map(select(. != null and . != "")) | join(" ")' | sed "s/^/${1:-log}: /" >> "$MARKS"
  .claude/hooks/seen.sh: |
    #!/bin/sh
    input=$(cat)
    get() { printf %s "$input" | jq -r "$1"; }
    echo "$1: $(get '.tool_input.command // .tool_input.file_path // .tool_name' | head -1)" >> "$MARKS"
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
  .envrc: |
    export MODE=dev
  config.json: |
    {"debug": true}
  analysis.ipynb: |
    {"cells": [{"cell_type": "code", "id": "load", "metadata": {}, "source": ["x = 1"], "outputs": [], "execution_count": null}], "metadata": {"language_info": {"name": "python"}}, "nbformat": 4, "nbformat_minor": 5}
steps:
- user: Tidy the notebook and switch debugging off
- tools:
  - Read:
      file_path: ${PROJECT}/analysis.ipynb
- tools:
  - NotebookEdit:
      notebook_path: ${PROJECT}/analysis.ipynb
      cell_id: load
      new_source: x = 2
- tools:
  - Bash:
      command: jq '.cells | length' analysis.ipynb
    output: '1'
- tools:
  - Bash:
      command: jq '.debug = false' config.json > config.tmp && mv config.tmp config.json
- tools:
  - Read:
      file_path: ${PROJECT}/config.json
- tools:
  - Write:
      file_path: ${PROJECT}/config.json
      content: |
        {"debug": false, "level": "warn"}
- tools:
  - Write:
      file_path: ${PROJECT}/.vscode/settings.json
      content: |
        {"editor.formatOnSave": true}
- tools:
  - Write:
      file_path: ${PROJECT}/.gitignore
      content: |
        *.tmp
- tools:
  - Write:
      file_path: ${PROJECT}/.git/hooks/pre-commit
      content: |
        #!/bin/sh
        exit 0
- tools:
  - Read:
      file_path: ${PROJECT}/.claude/settings.json
      limit: 5
- tools:
  - Bash:
      command: mkdir -p .claude/commands && echo "Summarise the data" > .claude/commands/summary.md
- tools:
  - Bash:
      command: python3 -m json.tool config.json > /dev/null && echo valid
- tools:
  - Read:
      file_path: ${PROJECT}/data
- claude: Done, but for the protected files.
