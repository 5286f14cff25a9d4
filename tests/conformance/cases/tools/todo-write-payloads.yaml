description: With the task tools turned off, TodoWrite needs no permission and gives back the old and new lists.
project: none
session:
  mode: print
  env:
    CLAUDE_CODE_ENABLE_TODO_TOOLS: '1'
    CLAUDE_CODE_ENABLE_TASKS: '0'
steps:
- user: go
- tools:
  - TodoWrite:
      todos:
      - content: a
        status: pending
        activeForm: A
- tools:
  - TodoWrite:
      todos:
      - content: a
        status: completed
        activeForm: A
- claude: ok
