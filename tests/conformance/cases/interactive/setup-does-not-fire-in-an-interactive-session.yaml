description: --maintenance fires Setup only in print mode.
project: none
session: {permission_mode: default, setup: maintenance}
files:
  .claude/settings.json:
    hooks:
      Setup:
      - hooks:
        - {type: command, command: echo setup >> "$MARKS"}
steps:
- {user: go}
- {claude: x}
