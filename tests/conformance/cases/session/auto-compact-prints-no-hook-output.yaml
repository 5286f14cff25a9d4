description: >-
  After an automatic compaction there is no command's output, so what PreCompact and PostCompact hooks print reaches
  neither the model nor the person.
project: none
session: {permission_mode: default}
files:
  .claude/settings.json:
    hooks:
      PreCompact: [{hooks: [{type: command, command: ./say.sh}]}]
      PostCompact: [{hooks: [{type: command, command: ./say.sh}]}]
  say.sh: |
    #!/bin/sh
    jq -r '"MK_" + (.hook_event_name | ascii_upcase)'
steps:
  - user: go
  - tools: [{Bash: echo one, output: one}]
  - tools: [{Bash: echo two, output: two}]
    context_tokens: 990000
  - claude: Finished.
