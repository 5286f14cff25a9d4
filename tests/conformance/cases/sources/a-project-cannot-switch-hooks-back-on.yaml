description: 'disableAllHooks: false in a project''s shared settings does not override true in the user''s.'
project: none
session: {mode: print}
files:
  .claude/settings.json:
    disableAllHooks: false
    hooks:
      Stop:
      - hooks:
        - {type: command, command: echo p >> "$MARKS"}
  ~/.claude/settings.json: {disableAllHooks: true}
steps:
- {user: go}
- {claude: x}
