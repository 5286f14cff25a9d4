description: >-
  A scheduled prompt outlives compaction and /clear. A resume or a fork brings back only those that were
  scheduled in its own conversation, and a new session has none.
project: none
session: {mode: print, permission_mode: default}
files:
  .claude/settings.json:
    hooks:
      Stop:
        - {hooks: [{type: command, command: 'jq -c "[.session_crons[].prompt]" >> "$MARKS"'}]}
steps:
  - {user: Set up for compact}
  - tools: [{CronCreate: {cron: 7 3 1 7 *, prompt: before compact}}]
  - {claude: Ready.}
  - {user: /compact}
  - {user: Look after compact}
  - {claude: Seen.}
  - {user: Set up for clear}
  - tools: [{CronCreate: {cron: 7 3 1 7 *, prompt: before clear}}]
  - {claude: Ready.}
  - {user: /clear}
  - {user: Look after clear}
  - {claude: Seen.}
  - {user: Set up for resume}
  - tools: [{CronCreate: {cron: 7 3 1 7 *, prompt: before resume}}]
  - {claude: Ready.}
  - {restart: resume}
  - {user: Look after resume}
  - {claude: Seen.}
  - {user: Set up for fork}
  - tools: [{CronCreate: {cron: 7 3 1 7 *, prompt: before fork}}]
  - {claude: Ready.}
  - {restart: fork}
  - {user: Look after fork}
  - {claude: Seen.}
  - {user: Set up for new}
  - tools: [{CronCreate: {cron: 7 3 1 7 *, prompt: before new}}]
  - {claude: Ready.}
  - {restart: new}
  - {user: Look after new}
  - {claude: Seen.}
