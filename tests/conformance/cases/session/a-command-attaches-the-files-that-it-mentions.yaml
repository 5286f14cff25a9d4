description: A typed command attaches its @file, in a session with a clear, a fork and a switch of model.
project: none
session: {mode: print}
files:
  .claude/settings.json:
    hooks:
      SessionStart:
      - hooks:
        - {type: command, command: ./ss.sh}
      - matcher: clear|fork
        hooks:
        - {type: command, command: echo MK_PLAIN}
      UserPromptSubmit:
      - hooks:
        - {type: command, command: ./u.sh}
      UserPromptExpansion:
      - matcher: foo
        hooks:
        - {type: command, command: echo MK_EXP}
      SessionEnd:
      - hooks:
        - {type: command, command: echo MK_END >&2; exit 2}
      PostModelSwitch:
      - hooks:
        - {type: command, command: echo MK_SW}
  .claude/commands/foo.md: MK_FOO $ARGUMENTS @a.txt
  a.txt: MK_A
  ss.sh: |
    #!/bin/sh
    cat >/dev/null
    echo '{"hookSpecificOutput": {"hookEventName": "SessionStart", "additionalContext": "MK_SS", "sessionTitle": "T"}}'
    exit 0
  u.sh: |
    #!/bin/sh
    cat >/dev/null
    echo '{"decision": "approve", "hookSpecificOutput": {"hookEventName": "UserPromptSubmit", "additionalContext": "MK_U"}}'
    exit 0
steps:
- {user: a}
- {claude: x}
- {user: /clear}
- {user: /foo bar}
- {claude: y}
- {restart: fork}
- {user: /model haiku}
- {user: b}
- tools:
  - Bash: {command: echo $V}
    output: ''
- {claude: z}
