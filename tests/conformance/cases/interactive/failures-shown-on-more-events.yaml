description: Which failures of hooks are shown on PostToolUseFailure, PostToolBatch, PermissionRequest, CwdChanged and MessageDisplay.
project: none
session: {permission_mode: default}
files:
  .claude/settings.json:
    hooks:
      PostToolUse:
      - matcher: Bash
        hooks:
        - {type: command, command: '${PROJECT}/u.sh'}
      - matcher: Write
        hooks:
        - {type: command, command: '${PROJECT}/bad.sh'}
      PostToolUseFailure:
      - hooks:
        - {type: command, command: '${PROJECT}/f.sh 2'}
      - hooks:
        - {type: command, command: '${PROJECT}/f.sh 1'}
      PostToolBatch:
      - hooks:
        - {type: command, command: '${PROJECT}/f.sh 1'}
      PermissionRequest:
      - hooks:
        - {type: command, command: '${PROJECT}/f.sh 1'}
      - hooks:
        - {type: command, command: '${PROJECT}/f.sh 2'}
      CwdChanged:
      - hooks:
        - {type: command, command: '${PROJECT}/f.sh 1'}
      - hooks:
        - {type: command, command: '${PROJECT}/f.sh 2'}
      MessageDisplay:
      - hooks:
        - {type: command, command: '${PROJECT}/f.sh 1'}
  lib/a: x
  f.sh: |
    #!/bin/sh
    e=$(jq -r .hook_event_name|tr a-z A-Z); printf "MK_${e}_$1A\nMK_${e}_$1B\n" >&2; exit $1
  u.sh: |
    #!/bin/sh
    echo '{"hookSpecificOutput":{"hookEventName":"PostToolUse","updatedToolOutput":{"stdout":"MK_NEWOUT","stderr":"","interrupted":false}}}'
  bad.sh: |
    #!/bin/sh
    echo '{"decision":"MK_BAD"}'
steps:
- {user: go}
- tools:
  - Bash: {command: echo a}
    output: a
- claude: x
  tools:
  - Bash: {command: ls nope}
    output: 'ls: cannot access ''nope'': No such file or directory'
    exit_code: 2
- claude: y
  tools:
  - Write: {file_path: '${PROJECT}/a.txt', content: x}
- claude: z
  tools:
  - Bash: {command: cd lib}
- {claude: Done.}
- {wait: 2}
