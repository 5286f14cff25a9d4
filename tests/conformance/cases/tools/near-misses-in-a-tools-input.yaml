description: A number or a boolean that is given as text is taken. A bad URL, or a write to a folder, reaches no hook.
project: none
session: {mode: print, permission_mode: acceptEdits}
files:
  .claude/settings.json:
    permissions:
      allow: ['WebFetch(domain:a.test)']
    hooks:
      PreToolUse:
      - matcher: Web.*
        hooks:
        - {type: command, command: ./no.sh}
  a.txt: "a\n"
  d/x: x
  no.sh: |
    #!/bin/sh
    echo no >&2; exit 2
steps:
- {user: go}
- tools:
  - WebFetch: {url: 'https://docs.python.org/3/', prompt: p}
- tools:
  - WebFetch: {url: 'https://sub.a.test/x', prompt: p}
- tools:
  - WebFetch: {url: not a url, prompt: p}
- tools:
  - Bash: {command: ''}
- tools:
  - Bash: {command: echo a, timeout: '5'}
    output: a
- tools:
  - Read: {file_path: '${PROJECT}/a.txt', limit: '1'}
- tools:
  - Edit: {file_path: '${PROJECT}/a.txt', old_string: a, new_string: b, replace_all: 'true'}
- tools:
  - Write: {file_path: '${PROJECT}/d', content: x}
- {claude: x}
