description: The skills in an agent's frontmatter are in its context from the start, beside its own hooks.
project: none
session: {mode: print}
files:
  .claude/settings.json:
    hooks:
      SubagentStop:
      - matcher: mine
        hooks:
        - {type: command, command: echo mine >> "$MARKS"}
      - matcher: ^m
        hooks:
        - {type: command, command: echo MK_X >&2; exit 1}
      SubagentStart:
      - hooks:
        - {type: command, command: echo MK_ST >&2; exit 2}
  lib/a: a
  .claude/agents/mine.md: |
    ---
    name: mine
    description: d
    skills: [s]
    hooks:
      PreToolUse:
      - hooks: [{type: command, command: "$CLAUDE_PROJECT_DIR/g.sh"}]
      Stop:
      - hooks: [{type: command, command: echo stop >> "$MARKS"}]
      SubagentStart:
      - hooks: [{type: command, command: echo start >> "$MARKS"}]
    ---
    Body
  .claude/skills/s/SKILL.md: |
    ---
    description: d
    ---
    MK_SKILL
  g.sh: |
    #!/bin/sh
    grep -q "echo no" && { echo MK_NO >&2; exit 2; }; true
steps:
- {user: go}
- tools:
  - Agent: {description: Delegate, prompt: One, subagent_type: mine, run_in_background: false}
    steps:
    - tools:
      - Bash: {command: touch a}
    - tools:
      - Bash: {command: echo no}
        output: 'no'
    - tools:
      - Bash: {command: cd lib}
    - tools:
      - Bash: {command: echo pwd}
        output: pwd
    - {claude: MK_R}
- tools:
  - Bash: {command: echo no}
    output: 'no'
- {claude: x}
