description: The list of skills comes again with the first prompt after a compaction.
project: none
session: {mode: print}
files:
  .claude/skills/a/SKILL.md: |
    ---
    description: MK_ABOUT
    ---
    MK_A
steps:
- {user: go}
- {claude: ok}
- {user: /compact}
- {user: again}
- {claude: ok}
- {user: more}
- {claude: ok}
