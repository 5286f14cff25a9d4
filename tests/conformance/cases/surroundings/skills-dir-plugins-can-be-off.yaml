description: A plugin under skills/ goes by its manifest's name. It can be disabled, or off by default, and the user's wins over the project's.
project: none
session:
  mode: print
  plugins:
  - p
files:
  .claude/settings.json:
    enabledPlugins:
      off@skills-dir: false
      chosen@skills-dir: true
  .claude/skills/folder/.claude-plugin/plugin.json:
    name: 'off'
  .claude/skills/folder/hooks/hooks.json:
    hooks:
      UserPromptSubmit:
      - hooks:
        - type: command
          command: echo "off" >> "$MARKS"
  .claude/skills/shy/.claude-plugin/plugin.json:
    name: shy
    defaultEnabled: false
  .claude/skills/shy/hooks/hooks.json:
    hooks:
      UserPromptSubmit:
      - hooks:
        - type: command
          command: echo "shy" >> "$MARKS"
  .claude/skills/chosen/.claude-plugin/plugin.json:
    name: chosen
    defaultEnabled: false
  .claude/skills/chosen/hooks/hooks.json:
    hooks:
      UserPromptSubmit:
      - hooks:
        - type: command
          command: echo "chosen" >> "$MARKS"
  .claude/skills/twin/.claude-plugin/plugin.json:
    name: twin
  .claude/skills/twin/hooks/hooks.json:
    hooks:
      UserPromptSubmit:
      - hooks:
        - type: command
          command: echo "twin" >> "$MARKS"
  ~/.claude/skills/twin/.claude-plugin/plugin.json:
    name: twin
  ~/.claude/skills/twin/hooks/hooks.json:
    hooks:
      UserPromptSubmit:
      - hooks:
        - type: command
          command: echo "user-twin $CLAUDE_PLUGIN_DATA" >> "$MARKS"
  .claude/skills/bare/hooks/hooks.json:
    hooks:
      UserPromptSubmit:
      - hooks:
        - type: command
          command: echo "bare" >> "$MARKS"
  .claude/skills/given/.claude-plugin/plugin.json:
    name: given
  .claude/skills/given/hooks/hooks.json:
    hooks:
      UserPromptSubmit:
      - hooks:
        - type: command
          command: echo "given" >> "$MARKS"
  p/.claude-plugin/plugin.json:
    name: given
  p/hooks/hooks.json:
    hooks:
      UserPromptSubmit:
      - hooks:
        - type: command
          command: echo "flag-given" >> "$MARKS"
  .claude/skills/both/.claude-plugin/plugin.json:
    name: both
  .claude/skills/both/hooks/hooks.json:
    hooks:
      UserPromptSubmit:
      - hooks:
        - type: command
          command: echo "both" >> "$MARKS"
  .claude/skills/both/SKILL.md: |
    ---
    description: d
    ---
    MK_BOTH
steps:
- user: /both
- claude: done
