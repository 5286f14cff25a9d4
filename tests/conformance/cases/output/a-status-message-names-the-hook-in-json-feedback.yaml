description: A hook's statusMessage stands for its command in the feedback of a JSON block, and not in that of exit 2.
project: none
session: {mode: print}
files:
  .claude/settings.json:
    hooks:
      PreToolUse:
      - hooks:
        - {type: command, command: ./pre.sh, statusMessage: Guarding}
      PostToolUse:
      - hooks:
        - {type: command, command: ./two.sh, statusMessage: Checking}
      Stop:
      - hooks:
        - {type: command, command: ./json.sh, statusMessage: Testing}
      PreCompact:
      - hooks:
        - {type: command, command: echo MK_OUT, statusMessage: Saving}
  two.sh: |
    #!/bin/sh
    jq -e .stop_hook_active >/dev/null && exit 0
    echo MK_TWO >&2; exit 2
  json.sh: |
    #!/bin/sh
    jq -e .stop_hook_active >/dev/null && exit 0
    echo '{"decision":"block","reason":"MK_JSON"}'
  pre.sh: |
    #!/bin/sh
    grep -q "echo b" || exit 0; echo MK_PRE >&2; exit 2
steps:
- {user: go}
- tools:
  - Bash: {command: echo a}
    output: a
- tools:
  - Bash: {command: echo b}
    output: b
- {claude: x}
- {claude: y}
- {user: /compact, summary: MK_S}
- {user: next}
- {claude: z}
