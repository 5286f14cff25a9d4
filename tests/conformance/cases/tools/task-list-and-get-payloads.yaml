description: TaskList and TaskGet need no permission. An unknown task is a success with a null task.
project: none
session:
  mode: print
  env:
    CLAUDE_CODE_ENABLE_TODO_TOOLS: '1'
steps:
- user: go
- tools:
  - TaskCreate:
      subject: S
      description: D
- tools:
  - TaskList: {}
- tools:
  - TaskGet:
      taskId: '1'
- tools:
  - TaskGet:
      taskId: '9'
- claude: ok
