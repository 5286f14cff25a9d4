description: A manifest that is not JSON, or has no name, costs the plugin its hooks. Beside it, other shapes of plugin.
project: none
session:
  mode: print
  plugins: [p, q, r, s, t, u]
files:
  .claude/settings.json:
    enabledPlugins: {t@inline: true}
  p/.claude-plugin/plugin.json:
    name: p
    hooks:
      PreToolUse:
      - hooks:
        - {type: command, command: echo inline >> "$MARKS"}
  q/hooks/hooks.json:
    PreToolUse:
    - hooks:
      - {type: command, command: echo bare >> "$MARKS"}
  r/.claude-plugin/plugin.json: {name: r, hooks: ./hooks/hooks.json}
  r/hooks/hooks.json:
    description: d
    hooks:
      PreToolUse:
      - hooks:
        - {type: command, command: echo r >> "$MARKS"}
  s/.claude-plugin/plugin.json: '{"name":"s",}'
  s/hooks/hooks.json:
    hooks:
      PreToolUse:
      - hooks:
        - {type: command, command: echo s >> "$MARKS"}
  t/.claude-plugin/plugin.json:
    name: t
    hooks: [./a.json, ./missing.json]
  t/a.json:
    hooks:
      PreToolUse:
      - hooks:
        - {type: command, command: echo t >> "$MARKS"}
  u/.claude-plugin/plugin.json: {version: '1'}
  u/hooks/hooks.json:
    hooks:
      PreToolUse:
      - hooks:
        - {type: command, command: echo u >> "$MARKS"}
steps:
- {user: go}
- tools:
  - Bash: {command: echo a}
    output: a
- {claude: x}
