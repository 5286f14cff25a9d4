description: In a folder never trusted, print mode runs the settings' hooks, but not allow rules, agents' hooks or the project's plugins.
project: none
session:
  mode: print
  trusted: false
files:
  .claude/settings.json:
    enabledPlugins:
      tidy@shop: true
    extraKnownMarketplaces:
      shop:
        source:
          source: directory
          path: ${PROJECT}/shop
    permissions:
      allow:
      - Bash(touch a)
      deny:
      - Bash(echo no)
    hooks:
      UserPromptSubmit:
      - hooks:
        - type: command
          command: echo "project" >> "$MARKS"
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
  .claude/settings.local.json:
    permissions:
      allow:
      - Bash(touch b)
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
steps:
- user: go
- tools:
  - Bash:
      command: touch a
- tools:
  - Bash:
      command: touch b
- tools:
  - Bash:
      command: echo no
- tools:
  - Agent:
      description: d
      prompt: Ask scout
      subagent_type: scout
      run_in_background: false
    steps:
    - claude: ok
- claude: done
