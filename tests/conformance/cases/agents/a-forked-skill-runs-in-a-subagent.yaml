description: 'A skill with context: fork is a subagent''s task. Typed, UserPromptExpansion comes before UserPromptSubmit,
  their context goes to the subagent, and Stop follows with its report.'
project: none
session: {mode: print}
files:
  .claude/settings.json:
    permissions:
      allow: [Skill]
    hooks:
      UserPromptSubmit:
      - hooks:
        - {type: command, command: '"$CLAUDE_PROJECT_DIR"/.claude/hooks/submit.sh'}
      UserPromptExpansion:
      - hooks:
        - {type: command, command: '"$CLAUDE_PROJECT_DIR"/.claude/hooks/expand.sh'}
      Stop:
      - hooks:
        - {type: command, command: '"$CLAUDE_PROJECT_DIR"/.claude/hooks/stop.sh'}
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
- {user: /forked MK_ARG}
- tools:
  - Bash: {command: touch a}
    output: ''
- {claude: MK_RESULT}
- {claude: After Stop}
- {user: go}
- tools:
  - Skill: {skill: look}
    steps:
    - tools:
      - Bash: {command: echo hi}
        output: hi
    - {claude: MK_FOUND}
- tools:
  - Skill: {skill: forked}
    steps:
    - tools:
      - Bash: {command: touch b}
        output: ''
    - {claude: MK_TOUCHED}
- tools:
  - Bash: {command: touch c}
- {claude: ok}
