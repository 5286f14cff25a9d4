description: >-
  "Yes, and don't ask again" saves a rule in settings.local.json for a command or an MCP tool, and fires no
  ConfigChange. For an edit it switches to acceptEdits, and for a read it allows the folder, both for the session.
project: none
session: {permission_mode: default}
files:
  ~/notes/a.txt: a
  ~/notes/b.txt: b
  .claude/settings.json:
    hooks:
      Stop: [{hooks: [{type: command, command: 'jq -c . .claude/settings.local.json >> "$MARKS"'}]}]
steps:
  - user: go
  - tools: [{Bash: git init -q one, answer: always}]
  - tools: [{Bash: git init -q two}]
  - tools: [{mcp__db__query: {sql: select 1}, output: one, answer: always}]
  - tools: [{mcp__db__query: {sql: select 2}, output: two}]
  - tools: [{Read: ~/notes/a.txt, answer: always}]
  - tools: [{Read: ~/notes/b.txt}]
  - tools: [{Write: {file_path: a.txt, content: x}, answer: always}]
  - tools: [{Write: {file_path: b.txt, content: x}}]
  - claude: Done.
