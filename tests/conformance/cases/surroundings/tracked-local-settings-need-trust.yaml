description: Local settings that are in git count as the repository's.
project: none
session:
  mode: print
  trusted: false
  git: true
files:
  .claude/settings.local.json:
    permissions:
      allow:
      - Bash(touch b)
    hooks:
      UserPromptSubmit:
      - hooks:
        - type: command
          command: echo "local" >> "$MARKS"
steps:
- user: go
- tools:
  - Bash:
      command: touch b
- claude: done
