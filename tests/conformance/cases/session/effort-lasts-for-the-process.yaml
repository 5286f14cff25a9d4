description: >-
  /effort outlives compaction and /clear, but no restart. The working folder outlives only compaction, and
  the title all but a new session.
project: none
session: {mode: print}
files: {src/a.txt: a}
steps:
  - {user: Set up for compact}
  - tools: [{Bash: {command: 'cd ${PROJECT}/src'}}]
  - {claude: Moved.}
  - {user: /effort low}
  - {user: /rename before-compact}
  - {user: Go on}
  - {claude: Ready.}
  - {user: /compact}
  - {user: Look after compact}
  - {claude: Seen.}
  - {user: Set up for clear}
  - tools: [{Bash: {command: 'cd ${PROJECT}/src'}}]
  - {claude: Moved.}
  - {user: /effort low}
  - {user: /rename before-clear}
  - {user: Go on}
  - {claude: Ready.}
  - {user: /clear}
  - {user: Look after clear}
  - {claude: Seen.}
  - {user: Set up for resume}
  - tools: [{Bash: {command: 'cd ${PROJECT}/src'}}]
  - {claude: Moved.}
  - {user: /effort low}
  - {user: /rename before-resume}
  - {user: Go on}
  - {claude: Ready.}
  - {restart: resume}
  - {user: Look after resume}
  - {claude: Seen.}
  - {user: Set up for fork}
  - tools: [{Bash: {command: 'cd ${PROJECT}/src'}}]
  - {claude: Moved.}
  - {user: /effort low}
  - {user: /rename before-fork}
  - {user: Go on}
  - {claude: Ready.}
  - {restart: fork}
  - {user: Look after fork}
  - {claude: Seen.}
  - {user: Set up for new}
  - tools: [{Bash: {command: 'cd ${PROJECT}/src'}}]
  - {claude: Moved.}
  - {user: /effort low}
  - {user: /rename before-new}
  - {user: Go on}
  - {claude: Ready.}
  - {restart: new}
  - {user: Look after new}
  - {claude: Seen.}
