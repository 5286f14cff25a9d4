description: Plugins in CLAUDE_CODE_PLUGIN_SEED_DIR load in place, whatever paths its files name.
project: none
session:
  mode: print
  env:
    CLAUDE_CODE_PLUGIN_SEED_DIR: ${PROJECT}/seed
files:
  ~/.claude/settings.json:
    enabledPlugins:
      tidy@shop: true
  seed/known_marketplaces.json:
    shop:
      source:
        source: git
        url: file:///gone/shop.git
      installLocation: /gone/marketplaces/shop
      lastUpdated: '2026-01-01T00:00:00.000Z'
  seed/marketplaces/shop/.claude-plugin/marketplace.json:
    name: shop
    owner:
      name: E
    plugins:
    - name: tidy
      source: ./tidy
      version: 1.0.0
  seed/marketplaces/shop/tidy/.claude-plugin/plugin.json:
    name: tidy
    version: 1.0.0
  seed/marketplaces/shop/tidy/hooks/hooks.json:
    hooks:
      UserPromptSubmit:
      - hooks:
        - type: command
          command: echo "tidy" >> "$MARKS"
  seed/cache/shop/tidy/1.0.0/.claude-plugin/plugin.json:
    name: tidy
    version: 1.0.0
  seed/cache/shop/tidy/1.0.0/hooks/hooks.json:
    hooks:
      UserPromptSubmit:
      - hooks:
        - type: command
          command: echo "tidy" >> "$MARKS"
  ~/.claude/plugins/known_marketplaces.json:
    shop:
      source:
        source: git
        url: file:///gone/shop.git
      installLocation: ${PROJECT}/seed/marketplaces/shop
      lastUpdated: '2026-01-01T00:00:00.000Z'
steps:
- user: go
- claude: done
