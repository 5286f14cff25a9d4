description: continue false on PreSkillShellCommand keeps the skill from loading. A typed command starts no turn;
  a Skill call fails and the turn goes on.
project: none
session:
  mode: print
files:
  .claude/skills/one/SKILL.md: |
    ---
    description: d
    ---
    MK_BODY !`echo hi`
  .claude/settings.json:
    hooks:
      PreSkillShellCommand:
      - hooks:
        - type: command
          command: ./halt.sh
  halt.sh: |
    #!/bin/sh
    echo '{"continue": false, "stopReason": "MK_HALT"}'
steps:
- user: /one
- claude: ok
- user: go
- tools:
  - Skill:
      skill: one
- claude: ok
