description: A tool outside a session agent's tools list does not exist, so it skips the tool hooks. Without Bash,
  Grep is offered.
project: none
session:
  mode: print
  agent: reader
files:
  .claude/agents/reader.md: |
    ---
    name: reader
    description: d
    tools: Read, Grep
    ---
    Body
steps:
- user: go
- tools:
  - Bash:
      command: echo hi
- tools:
  - Grep:
      pattern: zz
- claude: ok
