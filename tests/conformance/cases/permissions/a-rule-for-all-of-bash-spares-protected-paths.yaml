description: An allow rule for all of Bash still leaves protected paths, denied files and dangerous removals out.
project: none
session: {mode: print}
files:
  .claude/settings.json:
    permissions:
      allow: [Bash, Write]
      deny: [Read(.env)]
    hooks:
      PreToolUse:
      - hooks:
        - {type: command, command: '"$CLAUDE_PROJECT_DIR"/m.sh src', if: Write(src/**)}
      - hooks:
        - {type: command, command: '"$CLAUDE_PROJECT_DIR"/m.sh lib', if: Write(lib/**)}
      - hooks:
        - {type: command, command: '"$CLAUDE_PROJECT_DIR"/m.sh ts', if: Write(*.ts)}
  .env: A
  lib/x: x
  m.sh: |
    #!/bin/sh
    echo "$1 $(jq -r .tool_input.file_path)" >> "$MARKS"
steps:
- {user: go}
- tools:
  - Bash: {command: echo x > .claude/a}
- tools:
  - Bash: {command: touch .git/x}
- tools:
  - Bash: {command: echo x > /tmp/x}
- tools:
  - Bash: {command: cat .env}
- tools:
  - Bash: {command: rm -rf /usr}
- tools:
  - Bash: {command: rm -rf $X/*}
- tools:
  - Bash: {command: cd lib}
- tools:
  - Write: {file_path: '${PROJECT}/lib/a.ts', content: x}
- tools:
  - Write: {file_path: '${PROJECT}/src/a.ts', content: x}
