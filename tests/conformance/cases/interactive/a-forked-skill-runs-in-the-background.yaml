description: 'On screen a forked skill runs in the background and reports as a prompt, unless it has background: false.'
project: none
session: {permission_mode: default}
files:
  .claude/settings.json:
    permissions:
      allow: [Skill]
  CLAUDE.md: MK_MEMORY
  .claude/skills/forked/SKILL.md: "---\ndescription: d\ncontext: fork\nmodel: opus\nallowed-tools: Bash(touch *)\nhooks:\
    \ \n  SubagentStop: [{hooks: [{type: command, command: \"echo skill-stop >> $MARKS\"}]}]\n  PreToolUse: [{hooks: [{type:\
    \ command, command: \"echo skill-call >> $MARKS\"}]}]\n---\nMK_BODY $ARGUMENTS\n"
  .claude/skills/look/SKILL.md: |
    ---
    description: d
    context: fork
    background: false
    agent: Explore
    ---
    MK_LOOK
  .claude/hooks/submit.sh: |
    #!/bin/sh
    echo '{"hookSpecificOutput": {"hookEventName": "UserPromptSubmit", "additionalContext": "MK_SUBMIT"}}'
  .claude/hooks/expand.sh: |
    #!/bin/sh
    echo '{"hookSpecificOutput": {"hookEventName": "UserPromptExpansion", "additionalContext": "MK_EXPAND"}}'
  .claude/hooks/stop.sh: |
    #!/bin/sh
    grep -q MK_RESULT || exit 0
    echo MK_SENT_BACK >&2; exit 2
steps:
- {user: /look}
- {claude: MK_FOUND}
- {user: go}
- tools:
  - Skill: {skill: forked}
    steps:
    - tools:
      - Bash: {command: echo hi}
        output: hi
    - {claude: Finished}
- {claude: Launched}
- {claude: Heard}
- {user: /forked now}
- {claude: Finished again}
- {claude: Heard again}
