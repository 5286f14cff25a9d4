description: Subagents with their own mode and model, a nested one, an unknown type, Explore's tools, and a hook that halts
  one.
project: none
session: {mode: print}
files:
  .claude/settings.json:
    hooks:
      PostToolUse:
      - matcher: Bash
        hooks:
        - {type: command, command: ./h.sh}
  CLAUDE.md: "MK_RULES\n"
  a.txt: "MK_FILE\n"
  sub/CLAUDE.md: "MK_SUB\n"
  sub/b.txt: "b\n"
  .claude/agents/ed.md: |
    ---
    name: ed
    description: d
    permissionMode: acceptEdits
    model: opus
    effort: low
    ---
    Body
  h.sh: |
    #!/bin/sh
    grep -q halt && echo '{"continue":false,"stopReason":"MK_HALT"}'; true
steps:
- {user: go}
- tools:
  - Agent: {description: Delegate, prompt: One, subagent_type: ed, run_in_background: false}
    steps:
    - tools:
      - Write: {file_path: '${PROJECT}/a.txt', content: x}
    - tools:
      - Read: {file_path: '${PROJECT}/sub/b.txt'}
    - tools:
      - Agent: {description: Delegate, prompt: Nested, subagent_type: general-purpose, run_in_background: false}
        steps:
        - {claude: n}
    - {claude: r}
- tools:
  - Agent: {description: Delegate, prompt: Two, subagent_type: nope, run_in_background: false}
    steps:
    - {claude: r}
- tools:
  - Agent: {description: Delegate, prompt: Three, subagent_type: Explore, run_in_background: false}
    steps:
    - tools:
      - Write: {file_path: '${PROJECT}/b.txt', content: x}
    - tools:
      - Grep: {pattern: b}
    - {claude: r}
- tools:
  - Agent: {description: Delegate, prompt: Five, subagent_type: general-purpose, run_in_background: false, model: sonnet}
    steps:
    - tools:
      - Bash: {command: echo halt}
        output: halt
    - {claude: r}
- {claude: Ok.}
