description: A skill's allowed-tools and model last for its turn, and its hooks for the session.
project: none
session: {mode: print}
files:
  job: |
    #!/bin/sh
    true
  .claude/skills/h/SKILL.md: |
    ---
    name: h
    description: d
    hooks:
      Stop:
      - hooks: [{type: command, command: echo h >> "$MARKS"}]
    ---
    MK_BODY
  .claude/skills/ok/SKILL.md: |
    ---
    name: ok
    description: d
    ---
    MK_BODY
  .claude/skills/tools/SKILL.md: |
    ---
    name: tools
    description: d
    allowed-tools: Bash(./job)
    hooks:
      PreToolUse:
      - hooks: [{type: command, command: echo t >> "$MARKS"}]
    ---
    MK_BODY
  .claude/skills/m/SKILL.md: |
    ---
    name: m
    description: d
    model: opus
    ---
    MK_$0 MK_A$1
  .claude/commands/git/sync.md: |-
    ---
    description: d
    ---
    MK_SYNC
steps:
- {user: go}
- tools:
  - Skill: {skill: h}
- tools:
  - Skill: {skill: ok}
- {claude: a}
- {user: /tools}
- tools:
  - Bash: {command: ./job}
- {claude: b}
- {user: next}
- tools:
  - Bash: {command: ./job}
- {claude: c}
- {user: /m x y}
- tools:
  - Bash: {command: echo a}
    output: a
- {claude: d}
- {user: '/git:sync'}
- {claude: e}
- {user: /clear}
- {user: z}
- tools:
  - Bash: {command: echo a}
    output: a
- {claude: f}
