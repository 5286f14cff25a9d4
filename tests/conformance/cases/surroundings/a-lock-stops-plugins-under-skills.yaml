description: A plugin under skills/ does not get round a lock on hooks.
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
managed:
  strictPluginOnlyCustomization:
  - hooks
steps:
- user: go
- claude: done
