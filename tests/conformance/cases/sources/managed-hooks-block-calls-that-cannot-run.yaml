description: A managed hook's refusal takes the place of a call's own error, and its feedback follows a failure.
project: none
session: {mode: print}
managed:
  hooks:
    PreToolUse:
    - hooks:
      - {type: command, command: '${PROJECT}/m.sh'}
    - hooks:
      - {type: command, command: '${PROJECT}/dn.sh'}
    PostToolUse:
    - hooks:
      - {type: command, command: '${PROJECT}/m.sh'}
    - hooks:
      - {type: command, command: echo MK_POST >&2; exit 2}
files:
  .claude/settings.json:
    permissions:
      deny: [Read(.env)]
  m.sh: "#!/bin/sh\njq -c '[.hook_event_name,.tool_name,.tool_response,(keys|join(\" \"))]' >> \"$MARKS\"; \n"
  dn.sh: |
    #!/bin/sh
    grep -q -e .env -e zz && { echo MK_NO >&2; exit 2; }; true
  .env: A=1
  a.txt: a
steps:
- {user: go}
- tools:
  - Bash: {command: ls nope}
    output: 'ls: cannot access ''nope'': No such file or directory'
    exit_code: 2
- tools:
  - Read: {file_path: '${PROJECT}/missing'}
- tools:
  - Read: {file_path: '${PROJECT}/.env'}
- tools:
  - Edit: {file_path: '${PROJECT}/a.txt', old_string: zz, new_string: y}
- tools:
  - Read: {nope: 1}
- tools:
  - Nope: {}
- {claude: x}
