description: A resume with no reply since the compaction carries no cost fields.
project: none
session: {mode: print}
files:
  .claude/settings.json:
    hooks:
      PreCompact:
      - hooks:
        - {type: command, command: ./pc.sh}
      PostCompact:
      - hooks:
        - {type: command, command: echo MK_POST; exit 1}
      PreModelSwitch:
      - hooks:
        - {type: command, command: ./ms.sh}
      SessionStart:
      - matcher: compact|resume
        hooks:
        - {type: command, command: echo MK_SS}
      SessionEnd:
      - matcher: clear
        hooks:
        - {type: command, command: echo clear >> "$MARKS"}
  pc.sh: |
    #!/bin/sh
    cat >/dev/null
    echo '{"systemMessage": "MK_PC", "continue": false}'
    exit 0
  ms.sh: |
    #!/bin/sh
    grep -q '5-6' || exit 0
    echo '{"hookSpecificOutput": {"hookEventName": "PreModelSwitch", "permissionDecision": "ask", "permissionDecisionReason": "MK_ASK"}}'
    exit 0
steps:
- {user: one}
- {claude: a}
- {user: /compact}
- {restart: resume}
- {user: /clear}
- {restart: resume}
- {user: two}
- {claude: b}
- {user: /model sonnet}
- {user: /model claude-sonnet-5}
- {user: /model claude-sonnet-5}
- {user: three}
- {claude: c}
