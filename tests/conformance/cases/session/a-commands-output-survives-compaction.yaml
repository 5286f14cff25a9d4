description: What /model printed still reaches Claude after a /compact.
project: none
session: {mode: print}
files:
  .claude/settings.json:
    hooks:
      PreModelSwitch:
      - hooks:
        - {type: command, command: 'echo ''{"systemMessage":"MK_PRE"}'''}
steps:
- {user: go}
- {claude: x}
- {user: two}
- {claude: x}
- {user: /model opus}
- {user: /compact, summary: MK_S}
- {user: next}
- {claude: y}
