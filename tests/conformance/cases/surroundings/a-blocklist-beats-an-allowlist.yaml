description: A source on both lists is barred, and a path pattern admits a folder marketplace.
project: none
session:
  mode: print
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
  ~/.claude/skills/mine/.claude-plugin/plugin.json:
    name: mine
  ~/.claude/skills/mine/hooks/hooks.json:
    hooks:
      UserPromptSubmit:
      - hooks:
        - type: command
          command: echo "mine" >> "$MARKS"
managed:
  blockedMarketplaces:
  - source: skills-dir
  strictKnownMarketplaces:
  - source: pathPattern
    pathPattern: shop$
  - source: skills-dir
steps:
- user: go
- claude: done
