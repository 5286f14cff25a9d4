description: 'permissionMode: bypassPermissions in an agent''s frontmatter does not count, and auto does.'
project: none
session: {mode: print}
files:
  .claude/agents/byp.md: |
    ---
    name: byp
    description: d
    permissionMode: bypassPermissions
    ---
    Body
  .claude/agents/au.md: |
    ---
    name: au
    description: d
    permissionMode: auto
    ---
    Body
  ~/.claude/agents/ub.md: |
    ---
    name: ub
    description: d
    permissionMode: bypassPermissions
    ---
    Body
steps:
- {user: go}
- tools:
  - Agent: {description: Delegate, prompt: Three, subagent_type: byp, run_in_background: false}
    steps:
    - tools:
      - Bash: {command: touch r}
    - {claude: r}
- tools:
  - Agent: {description: Delegate, prompt: Four, subagent_type: au, run_in_background: false}
    steps:
    - tools:
      - Bash: {command: touch s}
    - {claude: r}
- tools:
  - Agent: {description: Delegate, prompt: Five, subagent_type: ub, run_in_background: false}
    steps:
    - tools:
      - Bash: {command: touch t}
    - {claude: r}
- {claude: x}
