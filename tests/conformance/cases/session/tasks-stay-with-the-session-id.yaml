description: >-
  The task list outlives compaction and a resume, but not /clear, a fork or a new session.
project: none
session: {mode: print, env: {CLAUDE_CODE_ENABLE_TODO_TOOLS: "1"}}
steps:
  - {user: Set up for compact}
  - tools: [{TaskCreate: {subject: before compact, description: A task}}]
  - {claude: Ready.}
  - {user: /compact}
  - {user: Look after compact}
  - tools: [{TaskList: {}}]
  - {claude: Seen.}
  - {user: Set up for clear}
  - tools: [{TaskCreate: {subject: before clear, description: A task}}]
  - {claude: Ready.}
  - {user: /clear}
  - {user: Look after clear}
  - tools: [{TaskList: {}}]
  - {claude: Seen.}
  - {user: Set up for resume}
  - tools: [{TaskCreate: {subject: before resume, description: A task}}]
  - {claude: Ready.}
  - {restart: resume}
  - {user: Look after resume}
  - tools: [{TaskList: {}}]
  - {claude: Seen.}
  - {user: Set up for fork}
  - tools: [{TaskCreate: {subject: before fork, description: A task}}]
  - {claude: Ready.}
  - {restart: fork}
  - {user: Look after fork}
  - tools: [{TaskList: {}}]
  - {claude: Seen.}
  - {user: Set up for new}
  - tools: [{TaskCreate: {subject: before new, description: A task}}]
  - {claude: Ready.}
  - {restart: new}
  - {user: Look after new}
  - tools: [{TaskList: {}}]
  - {claude: Seen.}
