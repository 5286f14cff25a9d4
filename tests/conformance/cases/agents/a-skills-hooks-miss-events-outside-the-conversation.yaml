description: Which of 24 events reach the hooks in a skill's frontmatter.
project: none
session: {mode: print, model: claude-sonnet-4-6}
files:
  .claude/settings.json:
    permissions:
      allow: [mcp__t]
  sub/a: a
  sub/CLAUDE.md: MK_SUB
  .claude/skills/s/SKILL.md: |
    ---
    description: d
    hooks:
      SessionStart: [{hooks: [{type: command, command: grep -qsx SessionStart "$MARKS" || echo SessionStart >> "$MARKS"}]}]
      InstructionsLoaded: [{hooks: [{type: command, command: grep -qsx InstructionsLoaded "$MARKS" || echo InstructionsLoaded >> "$MARKS"}]}]
      UserPromptSubmit: [{hooks: [{type: command, command: grep -qsx UserPromptSubmit "$MARKS" || echo UserPromptSubmit >> "$MARKS"}]}]
      UserPromptExpansion: [{hooks: [{type: command, command: grep -qsx UserPromptExpansion "$MARKS" || echo UserPromptExpansion >> "$MARKS"}]}]
      MessageDisplay: [{hooks: [{type: command, command: grep -qsx MessageDisplay "$MARKS" || echo MessageDisplay >> "$MARKS"}]}]
      PermissionRequest: [{hooks: [{type: command, command: grep -qsx PermissionRequest "$MARKS" || echo PermissionRequest >> "$MARKS"}]}]
      PostToolUse: [{hooks: [{type: command, command: grep -qsx PostToolUse "$MARKS" || echo PostToolUse >> "$MARKS"}]}]
      PostToolUseFailure: [{hooks: [{type: command, command: grep -qsx PostToolUseFailure "$MARKS" || echo PostToolUseFailure >> "$MARKS"}]}]
      PostToolBatch: [{hooks: [{type: command, command: grep -qsx PostToolBatch "$MARKS" || echo PostToolBatch >> "$MARKS"}]}]
      Elicitation: [{hooks: [{type: command, command: grep -qsx Elicitation "$MARKS" || echo Elicitation >> "$MARKS"}]}]
      ElicitationResult: [{hooks: [{type: command, command: grep -qsx ElicitationResult "$MARKS" || echo ElicitationResult >> "$MARKS"}]}]
      SubagentStart: [{hooks: [{type: command, command: grep -qsx SubagentStart "$MARKS" || echo SubagentStart >> "$MARKS"}]}]
      SubagentStop: [{hooks: [{type: command, command: grep -qsx SubagentStop "$MARKS" || echo SubagentStop >> "$MARKS"}]}]
      TaskCreated: [{hooks: [{type: command, command: grep -qsx TaskCreated "$MARKS" || echo TaskCreated >> "$MARKS"}]}]
      Stop: [{hooks: [{type: command, command: grep -qsx Stop "$MARKS" || echo Stop >> "$MARKS"}]}]
      StopFailure: [{hooks: [{type: command, command: grep -qsx StopFailure "$MARKS" || echo StopFailure >> "$MARKS"}]}]
      Notification: [{hooks: [{type: command, command: grep -qsx Notification "$MARKS" || echo Notification >> "$MARKS"}]}]
      ConfigChange: [{hooks: [{type: command, command: grep -qsx ConfigChange "$MARKS" || echo ConfigChange >> "$MARKS"}]}]
      CwdChanged: [{hooks: [{type: command, command: grep -qsx CwdChanged "$MARKS" || echo CwdChanged >> "$MARKS"}]}]
      PreCompact: [{hooks: [{type: command, command: grep -qsx PreCompact "$MARKS" || echo PreCompact >> "$MARKS"}]}]
      PostCompact: [{hooks: [{type: command, command: grep -qsx PostCompact "$MARKS" || echo PostCompact >> "$MARKS"}]}]
      PreModelSwitch: [{hooks: [{type: command, command: grep -qsx PreModelSwitch "$MARKS" || echo PreModelSwitch >> "$MARKS"}]}]
      PostModelSwitch: [{hooks: [{type: command, command: grep -qsx PostModelSwitch "$MARKS" || echo PostModelSwitch >> "$MARKS"}]}]
      SessionEnd: [{hooks: [{type: command, command: grep -qsx SessionEnd "$MARKS" || echo SessionEnd >> "$MARKS"}]}]
    ---
    Go on.
steps:
- {user: /s}
- tools:
  - Read: {file_path: '${PROJECT}/sub/a'}
- tools:
  - Read: {file_path: '${PROJECT}/nope'}
- tools:
  - Bash: {command: touch a}
- tools:
  - Bash: {command: cd sub}
- tools:
  - Agent: {description: Delegate, prompt: One, subagent_type: general-purpose, run_in_background: false}
    steps:
    - {claude: r}
- tools:
  - TaskCreate: {subject: s, description: d}
- tools:
  - mcp__t__z: {}
    elicit:
      message: Who?
      requested_schema:
        type: object
        properties:
          n: {type: string}
      content: {n: me}
- {claude: x}
- write:
    .claude/settings.local.json:
      env: {A: '1'}
- {user: /s}
- {api_error: billing_error}
- {user: /model opus}
- {user: /compact}
- {user: two}
- {claude: y}
