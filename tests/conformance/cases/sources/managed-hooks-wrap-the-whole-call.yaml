description: Managed hooks get PreToolUse for calls that cannot run, and PostToolUse last, with the rewritten output and
  after a failure.
project: none
session: {mode: print}
managed:
  hooks:
    PreToolUse:
    - hooks:
      - {type: command, command: '${PROJECT}/m.sh managed'}
    PostToolUse:
    - hooks:
      - {type: command, command: '${PROJECT}/m.sh managed'}
    PostToolUseFailure:
    - hooks:
      - {type: command, command: '${PROJECT}/m.sh managed'}
    PermissionRequest:
    - hooks:
      - {type: command, command: '${PROJECT}/m.sh managed'}
files:
  .claude/settings.json:
    permissions:
      deny: [Read(.env), Bash(rm *)]
    hooks:
      PostToolUse:
      - hooks:
        - {type: command, command: ./rw.sh}
  m.sh: |
    #!/bin/sh
    jq -r '"'$1' \(.hook_event_name) \(.tool_name) \(.tool_response.stdout? // .error // "")"' | head -1 >> "$MARKS"
  rw.sh: |
    #!/bin/sh
    grep -q "echo a" && echo '{"hookSpecificOutput":{"hookEventName":"PostToolUse","updatedToolOutput":{"stdout":"MK_NEW","stderr":"","interrupted":false}}}'; true
  .env: A=1
  a.txt: a
steps:
- {user: go}
- tools:
  - Bash: {command: echo a}
    output: a
- tools:
  - Bash: {command: ls nope}
    output: 'ls: cannot access ''nope'': No such file or directory'
    exit_code: 2
- tools:
  - Read: {file_path: '${PROJECT}/.env'}
- tools:
  - Read: {file_path: '${PROJECT}/missing'}
- tools:
  - Edit: {file_path: '${PROJECT}/a.txt', old_string: zz, new_string: y}
- tools:
  - Bash: {command: rm a.txt}
- tools:
  - Bash: {command: touch q}
- {claude: x}
