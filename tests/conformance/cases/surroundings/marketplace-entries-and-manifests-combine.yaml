description: How an entry's hooks combine with the plugin's own, and which entries load nothing.
project: none
session:
  mode: print
files:
  .claude/settings.json:
    enabledPlugins:
      a@shop: true
      b@shop: true
      c@shop: true
      d@shop: true
      e@shop: true
      f@shop: true
      g@shop: true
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
      hooks:
        UserPromptSubmit:
        - hooks:
          - type: command
            command: echo "a-entry" >> "$MARKS"
    - name: b
      source: ./b
      strict: false
      hooks:
        UserPromptSubmit:
        - hooks:
          - type: command
            command: echo "b-entry" >> "$MARKS"
    - name: c
      source: ./c
      hooks: ./more.json
    - name: d
      source: ./d
      strict: false
      hooks:
        UserPromptSubmit:
        - hooks:
          - type: command
            command: echo "d-entry" >> "$MARKS"
    - name: e
      source: ./e
      hooks:
        Stop:
        - hooks:
          - type: command
            command: echo "e-entry" >> "$MARKS"
    - name: f
      source: f
    - name: g
      source: ./g
      strict: false
  shop/a/.claude-plugin/plugin.json:
    name: a
    hooks:
      UserPromptSubmit:
      - hooks:
        - type: command
          command: echo "a-manifest" >> "$MARKS"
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
  shop/c/hooks/hooks.json:
    hooks:
      UserPromptSubmit:
      - hooks:
        - type: command
          command: echo "c" >> "$MARKS"
  shop/c/more.json:
    hooks:
      UserPromptSubmit:
      - hooks:
        - type: command
          command: echo "c-entry" >> "$MARKS"
  shop/d/hooks/hooks.json:
    hooks:
      UserPromptSubmit:
      - hooks:
        - type: command
          command: echo "d" >> "$MARKS"
  shop/e/.claude-plugin/plugin.json:
    name: e
  shop/e/hooks/hooks.json:
    hooks:
      UserPromptSubmit:
      - hooks:
        - type: command
          command: echo "e" >> "$MARKS"
  shop/f/.claude-plugin/plugin.json:
    name: f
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
steps:
- user: go
- claude: done
