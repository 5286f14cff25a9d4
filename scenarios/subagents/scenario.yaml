name: Subagents and tasks
description: Subagents are briefed and must cite their sources. A task needs a finish line, and has to cross it.
project: project
standalone: true

files:
  sessions.py: |
    TIMEOUT_MINUTES = 30

session:
  permission_mode: acceptEdits
  env: {CLAUDE_CODE_DISABLE_BACKGROUND_TASKS: "1"}

steps:
  - user: Document how long a session lasts
  - tools:
      - TaskCreate: {subject: Document sessions, description: Write some docs}
        caption: Nobody could say when this task is done, so it is sent back.
        expect: {claude_told: Done when}
  - tools:
      - TaskCreate: {subject: Document sessions, description: Done when `SESSIONS.md` gives the timeout}
        expect: {claude_not_told: hook feedback}
  - claude: I'll have a subagent find the number.
    tools:
      - Agent: {description: Find the timeout, prompt: Find how long a session lasts, subagent_type: Explore}
        caption: A subagent starts with an empty context. A hook gives it the team's rules.
        steps:
          - claude: Sessions last an hour, I believe.
            caption: This is a guess. It cites nothing, so the hook stops it before it reaches the main conversation.
            expect: {outcome: blocked, by: require_sources.py}
          - tools:
              - Read: ${PROJECT}/sessions.py
          - claude: Sessions last 30 minutes, by sessions.py:1.
            caption: Made to look, it finds the real answer.
            expect: allowed
  - tools:
      - TaskUpdate: {taskId: "2", status: completed}
        caption: Claude ticks the task off too soon. The file that it promised is not there, so the task stays open.
        expect: {claude_told: promised SESSIONS.md}
  - tools:
      - Write: {file_path: "${PROJECT}/SESSIONS.md", content: "A session lasts 30 minutes.\n"}
  - tools:
      - TaskUpdate: {taskId: "2", status: completed}
        caption: Now it is true.
        expect: {fired: check_task.py, claude_not_told: hook feedback}
  - claude: SESSIONS.md gives the timeout of 30 minutes.

expect:
  claude_told: Back each claim
