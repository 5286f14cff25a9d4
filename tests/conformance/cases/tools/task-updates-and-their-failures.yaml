description: The responses of TaskUpdate, TaskList and TaskGet, for dependencies, an unknown task and a deleted one.
project: none
session: {mode: print, model: claude-sonnet-4-6, effort: xhigh}
files:
  .claude/settings.json:
    permissions:
      allow: [WebSearch]
steps:
- {user: go}
- tools:
  - TaskCreate: {subject: a, description: d}
- tools:
  - TaskCreate: {subject: b, description: d}
- tools:
  - TaskUpdate:
      taskId: '2'
      addBlockedBy: ['1']
      owner: me
      subject: c
      status: in_progress
- tools:
  - TaskList: {}
- tools:
  - TaskUpdate: {taskId: '9', status: completed}
- tools:
  - TaskUpdate: {taskId: '1', status: deleted}
- tools:
  - TaskGet: {taskId: '2'}
