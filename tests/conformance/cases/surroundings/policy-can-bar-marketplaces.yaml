description: An allowlist of marketplaces stops the plugins of others, and those under skills/.
project: none
session:
  mode: print
  plugins:
  - p
files:
  .claude/settings.json:
    enabledPlugins:
      tidy@shop: true
    extraKnownMarketplaces:
      shop:
        source:
          source: directory
          path: ${PROJECT}/shop
  shop/.claude-plugin/marketplace.json:
    name: shop
    owner:
      name: E
    plugins:
    - name: tidy
      source: ./tidy
  shop/tidy/.claude-plugin/plugin.json:
    name: tidy
  shop/tidy/hooks/hooks.json:
    hooks:
      UserPromptSubmit:
      - hooks:
        - type: command
          command: echo "tidy" >> "$MARKS"
  .claude/skills/ours/.claude-plugin/plugin.json:
    name: ours
  .claude/skills/ours/hooks/hooks.json:
    hooks:
      UserPromptSubmit:
      - hooks:
        - type: command
          command: echo "ours" >> "$MARKS"
  ~/.claude/skills/mine/.claude-plugin/plugin.json:
    name: mine
  ~/.claude/skills/mine/hooks/hooks.json:
    hooks:
      UserPromptSubmit:
      - hooks:
        - type: command
          command: echo "mine" >> "$MARKS"
  p/.claude-plugin/plugin.json:
    name: p
  p/hooks/hooks.json:
    hooks:
      UserPromptSubmit:
      - hooks:
        - type: command
          command: echo "p" >> "$MARKS"
managed:
  strictKnownMarketplaces: []
steps:
- user: go
- claude: done
