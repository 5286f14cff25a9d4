description: ok false from an agent hook stops an expansion, and refuses a task's creation or completion without
  ending the turn. On SubagentStart the hook does not run.
project: none
session:
  mode: print
  env:
    CLAUDE_CODE_ENABLE_TODO_TOOLS: '1'
verdicts:
- match: judge-UserPromptExpansion
  ok: false
  reason: MK_USERPROMPTEXPANSION
- match: judge-TaskCreated
  ok: false
  reason: MK_TASKCREATED
- match: judge-TaskCompleted
  ok: false
  reason: MK_TASKCOMPLETED
- match: judge-SubagentStart
  ok: false
  reason: MK_SUBAGENTSTART
files:
  .claude/commands/cm.md: MK_BODY
  .claude/settings.json:
    hooks:
      UserPromptExpansion:
      - hooks:
        - type: agent
          prompt: judge-UserPromptExpansion
      TaskCreated:
      - hooks:
        - type: agent
          prompt: judge-TaskCreated
      TaskCompleted:
      - hooks:
        - type: agent
          prompt: judge-TaskCompleted
      SubagentStart:
      - hooks:
        - type: agent
          prompt: judge-SubagentStart
steps:
- user: /cm
- claude: ok
- user: go
- tools:
  - TaskCreate:
      subject: S
      description: D
- tools:
  - TaskCreate:
      subject: S
      description: D
- tools:
  - TaskUpdate:
      taskId: '2'
      status: completed
- tools:
  - Agent:
      description: d
      prompt: first job
      subagent_type: general-purpose
      run_in_background: false
    steps:
    - claude: r
- claude: ok
