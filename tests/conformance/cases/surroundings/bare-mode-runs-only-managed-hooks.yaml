description: CLAUDE_CODE_SIMPLE, which is --bare, leaves only the hooks of managed settings.
project: none
session:
  mode: print
  plugins:
  - p
  env:
    CLAUDE_CODE_SIMPLE: '1'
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
  hooks:
    UserPromptSubmit:
    - hooks:
      - type: command
        command: echo "managed" >> "$MARKS"
steps:
- user: go
- claude: done
