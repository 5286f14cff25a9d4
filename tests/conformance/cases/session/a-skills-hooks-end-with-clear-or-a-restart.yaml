description: >-
  A skill's hooks outlive compaction, but not /clear or any restart. Each use of the skill lets a `once`
  hook run again.
project: none
session: {mode: print}
files:
  .claude/settings.json: {permissions: {allow: [Skill]}}
  .claude/skills/guard/SKILL.md: |
    ---
    description: Guards
    hooks:
      PreToolUse:
        - {matcher: Bash, hooks: [{type: command, command: 'echo always >> "$MARKS"'}]}
        - {matcher: Bash, hooks: [{type: command, command: 'echo once >> "$MARKS"', once: true}]}
    ---
    MK_GUARD
steps:
  - {user: Set up for compact}
  - tools: [{Skill: {skill: guard}}]
  - tools: [{Bash: {command: echo before compact}, output: before compact}]
  - {claude: Ready.}
  - {user: /compact}
  - {user: Look after compact}
  - tools: [{Bash: {command: echo after compact}, output: after compact}]
  - {claude: Seen.}
  - {user: Set up for clear}
  - tools: [{Skill: {skill: guard}}]
  - tools: [{Bash: {command: echo before clear}, output: before clear}]
  - {claude: Ready.}
  - {user: /clear}
  - {user: Look after clear}
  - tools: [{Bash: {command: echo after clear}, output: after clear}]
  - {claude: Seen.}
  - {user: Set up for resume}
  - tools: [{Skill: {skill: guard}}]
  - tools: [{Bash: {command: echo before resume}, output: before resume}]
  - {claude: Ready.}
  - {restart: resume}
  - {user: Look after resume}
  - tools: [{Bash: {command: echo after resume}, output: after resume}]
  - {claude: Seen.}
  - {user: Set up for fork}
  - tools: [{Skill: {skill: guard}}]
  - tools: [{Bash: {command: echo before fork}, output: before fork}]
  - {claude: Ready.}
  - {restart: fork}
  - {user: Look after fork}
  - tools: [{Bash: {command: echo after fork}, output: after fork}]
  - {claude: Seen.}
  - {user: Set up for new}
  - tools: [{Skill: {skill: guard}}]
  - tools: [{Bash: {command: echo before new}, output: before new}]
  - {claude: Ready.}
  - {restart: new}
  - {user: Look after new}
  - tools: [{Bash: {command: echo after new}, output: after new}]
  - {claude: Seen.}
