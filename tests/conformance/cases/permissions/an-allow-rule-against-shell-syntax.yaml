description: Pipes, redirections, wrappers, globs, comments and other syntax around a command that a rule allows.
project: none
session: {mode: print}
files:
  .claude/settings.json:
    permissions:
      allow: [Bash(./job *)]
  job: |
    #!/bin/sh
    true
steps:
- {user: go}
- tools:
  - Bash: {command: ./job a | ./job b}
- tools:
  - Bash: {command: ./job a &}
- tools:
  - Bash: {command: ./job a 2>&1}
- tools:
  - Bash: {command: ./job a >/dev/null}
- tools:
  - Bash: {command: ./job "a;b"}
- tools:
  - Bash: {command: ./job a && rm x}
- tools:
  - Bash: {command: timeout 3 ./job a}
- tools:
  - Bash: {command: ./job}
- tools:
  - Bash: {command: ./job $HOME}
- tools:
  - Bash: {command: ./job *.txt}
- tools:
  - Bash:
      command: "./job a\\\n b"
- tools:
  - Bash: {command: ./job <<< a}
- tools:
  - Bash: {command: './job a # && rm x'}
- tools:
  - Bash: {command: env ./job a}
- tools:
  - Bash: {command: cd . && ./job a}
- tools:
  - Bash: {command: './job {a,b}'}
- tools:
  - Bash: {command: ./job $'a'}
- tools:
  - Bash: {command: ./job a || exit 1}
- {claude: x}
