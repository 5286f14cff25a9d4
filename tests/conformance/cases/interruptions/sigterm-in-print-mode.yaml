description: >-
  After SIGTERM in print mode, only SessionEnd fires, and a resume finds the call unfinished.
project: none
session: {mode: print, permission_mode: default}
files:
  .claude/settings.json:
    permissions: {allow: [Bash, mcp__db]}
steps:
  - user: go
  - tools: [{Bash: sleep 60 && touch first, interrupt: terminate}, {Bash: touch second}]
  - restart: resume
  - user: think
  - interrupt: terminate
  - restart: resume
  - user: go on
  - claude: Done.
