description: >-
  After SIGTERM, during a call or a request, neither the call's events nor Stop fire. SessionEnd does.
project: none
session: {mode: interactive, permission_mode: default}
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
