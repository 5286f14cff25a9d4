description: 'Which spellings of git push pass `if`: wrappers, quotes, a path, a function, sh -c and options.'
project: none
session: {mode: print}
files:
  .claude/settings.json:
    hooks:
      PreToolUse:
      - hooks:
        - {type: command, command: ./m.sh push, if: Bash(git push *)}
      - hooks:
        - {type: command, command: ./m.sh git, if: Bash(git *)}
      - hooks:
        - {type: command, command: ./no.sh}
  m.sh: |
    #!/bin/sh
    echo "$1 $(jq -r ".tool_input.command // .tool_name")" >> "$MARKS"
  no.sh: |
    #!/bin/sh
    echo no >&2; exit 2
steps:
- {user: go}
- tools:
  - Bash: {command: git push}
- tools:
  - Bash: {command: git status}
- tools:
  - Bash: {command: GIT_DIR=x git push}
- tools:
  - Bash: {command: command git push}
- tools:
  - Bash: {command: /usr/bin/git push}
- tools:
  - Bash: {command: '"git" push'}
- tools:
  - Bash: {command: git   push}
- tools:
  - Bash: {command: xargs git push </dev/null}
- tools:
  - Bash: {command: echo a; git push}
- tools:
  - Bash: {command: 'f() { git push; }'}
- tools:
  - Bash: {command: sh -c "git push"}
- tools:
  - Bash: {command: nohup git push}
- tools:
  - Bash: {command: '! git push'}
- tools:
  - Bash:
      command: "git push\necho"
- tools:
  - Bash: {command: \git push}
- tools:
  - Bash: {command: git -c a=b push}
- {claude: x}
