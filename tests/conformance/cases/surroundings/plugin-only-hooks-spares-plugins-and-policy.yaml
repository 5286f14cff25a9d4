description: With hooks locked, those of plugins and managed settings run, and a skill's or an agent's do not.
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
  .claude/skills/ours/.claude-plugin/plugin.json:
    name: ours
  .claude/skills/ours/hooks/hooks.json:
    hooks:
      UserPromptSubmit:
      - hooks:
        - type: command
          command: echo "ours" >> "$MARKS"
  .claude/skills/top/SKILL.md: |
    ---
    description: d
    hooks:
      Stop:
      - hooks:
        - type: command
          command: echo "skill" >> "$MARKS"
    ---
    MK_SKILL
  .claude/agents/scout.md: |
    ---
    name: scout
    description: d
    hooks:
      Stop:
      - hooks:
        - type: command
          command: echo "agent" >> "$MARKS"
    ---
    Text.
  p/skills/s/SKILL.md: |
    ---
    description: d
    hooks:
      Stop:
      - hooks:
        - type: command
          command: echo "plugin-skill" >> "$MARKS"
    ---
    MK_S
managed:
  strictPluginOnlyCustomization:
  - hooks
  hooks:
    UserPromptSubmit:
    - hooks:
      - type: command
        command: echo "managed" >> "$MARKS"
steps:
- user: /top
- tools:
  - Agent:
      description: d
      prompt: Ask scout
      subagent_type: scout
      run_in_background: false
    steps:
    - claude: ok
- claude: done
- user: /p:s
- claude: done
