description: >-
  TodoWrite's list outlives compaction, a resume and a fork, but not /clear or a new session.
project: none
session: {mode: print, env: {CLAUDE_CODE_ENABLE_TODO_TOOLS: "1", CLAUDE_CODE_ENABLE_TASKS: "0"}}
steps:
  - {user: Set up for compact}
  - tools: [{TodoWrite: {todos: [{content: before compact, status: pending, activeForm: Doing}]}}]
  - {claude: Ready.}
  - {user: /compact}
  - {user: Look after compact}
  - tools: [{TodoWrite: {todos: [{content: after compact, status: pending, activeForm: Doing}]}}]
  - {claude: Seen.}
  - {user: Set up for clear}
  - tools: [{TodoWrite: {todos: [{content: before clear, status: pending, activeForm: Doing}]}}]
  - {claude: Ready.}
  - {user: /clear}
  - {user: Look after clear}
  - tools: [{TodoWrite: {todos: [{content: after clear, status: pending, activeForm: Doing}]}}]
  - {claude: Seen.}
  - {user: Set up for resume}
  - tools: [{TodoWrite: {todos: [{content: before resume, status: pending, activeForm: Doing}]}}]
  - {claude: Ready.}
  - {restart: resume}
  - {user: Look after resume}
  - tools: [{TodoWrite: {todos: [{content: after resume, status: pending, activeForm: Doing}]}}]
  - {claude: Seen.}
  - {user: Set up for fork}
  - tools: [{TodoWrite: {todos: [{content: before fork, status: pending, activeForm: Doing}]}}]
  - {claude: Ready.}
  - {restart: fork}
  - {user: Look after fork}
  - tools: [{TodoWrite: {todos: [{content: after fork, status: pending, activeForm: Doing}]}}]
  - {claude: Seen.}
  - {user: Set up for new}
  - tools: [{TodoWrite: {todos: [{content: before new, status: pending, activeForm: Doing}]}}]
  - {claude: Ready.}
  - {restart: new}
  - {user: Look after new}
  - tools: [{TodoWrite: {todos: [{content: after new, status: pending, activeForm: Doing}]}}]
  - {claude: Seen.}
