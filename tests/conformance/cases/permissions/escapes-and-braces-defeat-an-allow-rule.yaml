description: An escaped space, brace expansion and $'…' ask in spite of an allow rule. A continued line does not.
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
  - Bash:
      command: "./job a \\\n  b"
- tools:
  - Bash: {command: ./job a\ b}
- tools:
  - Bash:
      command: "./job a\\\n b"
- tools:
  - Bash: {command: ./job "a\ b"}
- tools:
  - Bash: {command: './job {1..3}'}
- tools:
  - Bash: {command: './job {a,b}'}
- tools:
  - Bash: {command: ./job $'a'}
- tools:
  - Bash: {command: './job {}'}
- tools:
  - Bash: {command: './job ''{a,b}'''}
- tools:
  - Bash:
      command: "./job a \\\n&& ./job b"
- {claude: x}
