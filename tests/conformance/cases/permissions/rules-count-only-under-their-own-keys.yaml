description: >-
  Rules count under permissions.allow, ask and deny. Under a name such as allowedTools or deniedTools, or at the top
  level, they are ignored, and the rest of the file is kept.
project: none
session: {permission_mode: default, mode: print}
files:
  .claude/settings.local.json:
    allowedTools: ["Bash(touch a)"]
    allow: ["Bash(touch a)"]
    deny: ["Bash(echo *)"]
    disallowedTools: ["Bash(echo *)"]
    deniedTools: ["Bash(echo *)"]
    permissions:
      allow: ["Bash(touch b)"]
      allowedTools: ["Bash(touch a)"]
      deniedTools: ["Bash(echo *)"]
      disallowedTools: ["Bash(echo *)"]
    hooks:
      PostToolUse: [{hooks: [{type: command, command: 'jq -r .tool_input.command >> "$MARKS"'}]}]
steps:
  - user: go
  - tools: [{Bash: touch a}]
  - tools: [{Bash: touch b}]
  - tools: [{Bash: echo hi, output: hi}]
  - claude: Finished.
