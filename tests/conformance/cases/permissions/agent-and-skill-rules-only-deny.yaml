description: A deny rule for an agent fails the call, with PostToolUseFailure. An ask rule for an agent or a skill does
  nothing.
project: none
session: {mode: print}
files:
  .claude/settings.json:
    permissions:
      deny: [Agent(Explore)]
      ask: [Agent(Plan), Skill(t)]
  a.txt: MK_A
  .claude/skills/s/SKILL.md: |
    ---
    description: d
    ---
    MK_S @a.txt
  .claude/skills/t/SKILL.md: |
    ---
    description: d
    ---
    MK_T
  .claude/agents/mine.md: |
    ---
    name: mine
    description: d
    ---
    Body
  ~/.claude/settings.json:
    permissions:
      deny: [Task(mine)]
steps:
- {user: go}
- tools:
  - Agent: {description: Delegate, prompt: One, subagent_type: Explore, run_in_background: false}
    steps:
    - {claude: r}
- tools:
  - Agent: {description: Delegate, prompt: Two, subagent_type: Plan, run_in_background: false}
    steps:
    - {claude: r}
- tools:
  - Agent: {description: Delegate, prompt: Three, subagent_type: mine, run_in_background: false}
    steps:
    - {claude: r}
- tools:
  - Skill: {skill: s}
- tools:
  - Skill: {skill: t}
- {claude: x}
