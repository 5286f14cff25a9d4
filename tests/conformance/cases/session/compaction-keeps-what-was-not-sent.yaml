description: A result that Claude had not been sent when a hook ended the turn, and a /compact after it.
project: none
session: {mode: print}
files:
  .claude/settings.json:
    hooks:
      PostToolBatch:
      - hooks:
        - {type: command, command: echo MK_HALT >&2; exit 2}
steps:
- {user: one}
- {claude: Hi.}
- {user: two MK_TWO}
- tools:
  - Bash: {command: echo MK_OUT}
    output: MK_OUT
- {user: /compact, summary: MK_S}
- {user: three}
- {claude: Ok.}
