description: 'Typing the name of a skill with user-invocable: false fires nothing. A plugin''s skill goes by its full name.'
project: none
session:
  mode: print
  plugins: [pl]
files:
  .claude/settings.json:
    hooks:
      UserPromptExpansion:
      - matcher: p:s|f
        hooks:
        - {type: command, command: ./e.sh}
      - matcher: s
        hooks:
        - {type: command, command: echo short >> "$MARKS"}
  .claude/skills/f/SKILL.md: |
    ---
    description: d
    ---
    MK_F
  .claude/skills/hid/SKILL.md: |
    ---
    description: d
    user-invocable: false
    ---
    MK_HID
  pl/.claude-plugin/plugin.json: {name: p}
  pl/skills/s/SKILL.md: |
    ---
    description: d
    ---
    MK_S ${CLAUDE_PLUGIN_ROOT} ${CLAUDE_SESSION_ID}
  e.sh: |
    #!/bin/sh
    jq -r '"\(.command_name) \(.command_source)"' >> "$MARKS"
steps:
- {user: go}
- tools:
  - Skill: {skill: f, args: one}
- {claude: x}
- {user: /f two}
- {claude: y}
- {user: '/p:s'}
- {claude: z}
- {user: /hid}
- {claude: w}
