description: The Skill tool leaves out a text that is what this conversation last got of that skill, even before a compaction.
  A typed skill is always sent.
project: none
session: {mode: print}
files:
  .claude/skills/a/SKILL.md: |
    ---
    description: d
    ---
    MK_A
steps:
- {user: go}
- tools:
  - Skill: {skill: a}
- tools:
  - Skill: {skill: a}
- tools:
  - Skill: {skill: a, args: MK_X}
- tools:
  - Skill: {skill: a, args: MK_X}
- tools:
  - Skill: {skill: a}
- {claude: ok}
- {user: /a}
- {claude: ok}
- {user: /compact}
- {user: more}
- tools:
  - Skill: {skill: a}
- tools:
  - Agent: {description: Delegate, prompt: task one, subagent_type: general-purpose, run_in_background: false}
    steps:
    - tools:
      - Skill: {skill: a}
    - tools:
      - Skill: {skill: a}
    - {claude: x}
- {claude: ok}
