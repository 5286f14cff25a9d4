description: Locked skills and agents do not load, while the settings' hooks run.
project: none
session:
  mode: print
  plugins:
  - p
files:
  p/.claude-plugin/plugin.json:
    name: p
  p/hooks/hooks.json:
    hooks:
      UserPromptSubmit:
      - hooks:
        - type: command
          command: echo "p" >> "$MARKS"
  ~/.claude/skills/mine/.claude-plugin/plugin.json:
    name: mine
  ~/.claude/skills/mine/hooks/hooks.json:
    hooks:
      UserPromptSubmit:
      - hooks:
        - type: command
          command: echo "mine" >> "$MARKS"
  .claude/skills/ours/.claude-plugin/plugin.json:
    name: ours
  .claude/skills/ours/hooks/hooks.json:
    hooks:
      UserPromptSubmit:
      - hooks:
        - type: command
          command: echo "ours" >> "$MARKS"
  .claude/settings.json:
    hooks:
      UserPromptSubmit:
      - hooks:
        - type: command
          command: echo "project" >> "$MARKS"
  .claude/skills/top/SKILL.md: |
    ---
    description: d
    ---
    MK_SKILL
  .claude/agents/scout.md: |
    ---
    name: scout
    description: d
    ---
    Text.
managed:
  strictPluginOnlyCustomization:
  - skills
  - agents
steps:
- user: go
- tools:
  - Skill:
      skill: top
- claude: done
