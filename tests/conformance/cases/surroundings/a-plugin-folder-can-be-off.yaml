description: A plugin from --plugin-dir is off if enabledPlugins says so, or if its manifest makes that the default.
project: none
session:
  mode: print
  plugins:
  - p
  - q
files:
  p/.claude-plugin/plugin.json:
    name: p
  p/hooks/hooks.json:
    hooks:
      UserPromptSubmit:
      - hooks:
        - type: command
          command: echo "p" >> "$MARKS"
  q/.claude-plugin/plugin.json:
    name: q
    defaultEnabled: false
  q/hooks/hooks.json:
    hooks:
      UserPromptSubmit:
      - hooks:
        - type: command
          command: echo "q" >> "$MARKS"
  .claude/settings.json:
    enabledPlugins:
      p@inline: false
steps:
- user: go
- claude: done
