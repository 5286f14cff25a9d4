description: A plain skill needs no permission, one with allowed-tools does, and an unknown one skips the tool hooks.
project: none
session:
  mode: print
files:
  .claude/skills/plain/SKILL.md: |
    ---
    description: d
    ---
    MK_PLAIN
  .claude/skills/grants/SKILL.md: |
    ---
    description: d
    allowed-tools: Bash(npm *)
    ---
    MK_GRANTS
steps:
- user: go
- tools:
  - Skill:
      skill: plain
- tools:
  - Skill:
      skill: grants
- tools:
  - Skill:
      skill: nonesuch
- claude: ok
