description: skillOverrides switches a skill off, or keeps it for the person. A skill's disallowed-tools are refused after
  PreToolUse, until the turn ends.
project: none
session: {mode: print}
files:
  .claude/settings.json:
    skillOverrides: {'off': 'off', mine: user-invocable-only}
    permissions:
      allow: [Skill]
  .claude/skills/off/SKILL.md: |
    ---
    description: d
    ---
    MK_OFF
  .claude/skills/mine/SKILL.md: |
    ---
    description: d
    ---
    MK_MINE
  .claude/skills/strict/SKILL.md: |
    ---
    description: d
    disallowed-tools: Bash
    ---
    MK_STRICT
steps:
- {user: /off}
- {user: /mine}
- {claude: a}
- {user: go}
- tools:
  - Skill: {skill: 'off'}
- tools:
  - Skill: {skill: mine}
- tools:
  - Skill: {skill: strict}
- tools:
  - Bash: {command: echo 1}
- {claude: b}
- {user: again}
- tools:
  - Bash: {command: echo 2}
    output: '2'
- {claude: c}
