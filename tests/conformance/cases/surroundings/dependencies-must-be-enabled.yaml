description: A plugin loads only if all that it depends on does.
project: none
session:
  mode: print
  plugins:
  - p
  - q
files:
  .claude/settings.json:
    enabledPlugins:
      a@shop: true
      b@shop: true
      c@shop: true
      e@shop: true
      g@shop: true
      f@shop: true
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
    - name: a
      source: ./a
    - name: b
      source: ./b
    - name: c
      source: ./c
    - name: d
      source: ./d
    - name: e
      source: ./e
    - name: f
      source: ./f
    - name: g
      source: ./g
      dependencies:
      - absent
  shop/a/.claude-plugin/plugin.json:
    name: a
    dependencies:
    - b
  shop/a/hooks/hooks.json:
    hooks:
      UserPromptSubmit:
      - hooks:
        - type: command
          command: echo "a" >> "$MARKS"
  shop/b/.claude-plugin/plugin.json:
    name: b
  shop/b/hooks/hooks.json:
    hooks:
      UserPromptSubmit:
      - hooks:
        - type: command
          command: echo "b" >> "$MARKS"
  shop/c/.claude-plugin/plugin.json:
    name: c
    dependencies:
    - name: d
  shop/c/hooks/hooks.json:
    hooks:
      UserPromptSubmit:
      - hooks:
        - type: command
          command: echo "c" >> "$MARKS"
  shop/d/.claude-plugin/plugin.json:
    name: d
  shop/d/hooks/hooks.json:
    hooks:
      UserPromptSubmit:
      - hooks:
        - type: command
          command: echo "d" >> "$MARKS"
  shop/e/.claude-plugin/plugin.json:
    name: e
    dependencies:
    - c
  shop/e/hooks/hooks.json:
    hooks:
      UserPromptSubmit:
      - hooks:
        - type: command
          command: echo "e" >> "$MARKS"
  shop/f/.claude-plugin/plugin.json:
    name: f
    dependencies:
    - name: b
      marketplace: shop
  shop/f/hooks/hooks.json:
    hooks:
      UserPromptSubmit:
      - hooks:
        - type: command
          command: echo "f" >> "$MARKS"
  shop/g/.claude-plugin/plugin.json:
    name: g
  shop/g/hooks/hooks.json:
    hooks:
      UserPromptSubmit:
      - hooks:
        - type: command
          command: echo "g" >> "$MARKS"
  p/.claude-plugin/plugin.json:
    name: p
    dependencies:
    - absent
  p/hooks/hooks.json:
    hooks:
      UserPromptSubmit:
      - hooks:
        - type: command
          command: echo "p" >> "$MARKS"
  q/.claude-plugin/plugin.json:
    name: q
    dependencies:
    - b
  q/hooks/hooks.json:
    hooks:
      UserPromptSubmit:
      - hooks:
        - type: command
          command: echo "q" >> "$MARKS"
steps:
- user: go
- claude: done
