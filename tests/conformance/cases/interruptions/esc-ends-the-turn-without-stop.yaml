description: >-
  Esc, during a call or a request, fires Interrupt and ends the turn. No event follows the call, and Stop does not fire.
project: none
session: {mode: interactive, permission_mode: default}
files:
  .claude/settings.json:
    permissions: {allow: [Bash, mcp__db]}
steps:
  - user: go
  - tools: [{Bash: touch first}, {Bash: sleep 60 && touch second, interrupt: esc}, {Bash: touch third}]
  - user: ask the server
  - tools: [{mcp__db__query: {sql: select 1}, interrupt: esc}]
  - user: think
  - tools: [{Bash: echo hi, output: hi}]
  - interrupt: esc
  - user: think again
  - interrupt: esc
  - user: go on
  - claude: Done.
