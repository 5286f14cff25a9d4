description: What is shown, and what Claude is told, when JSON denies Edit, Read, an MCP tool, WebFetch and Agent.
project: none
session: {permission_mode: default}
files:
  .claude/settings.json:
    hooks:
      PreToolUse:
      - hooks:
        - {type: command, command: ./d.sh}
  a.txt: a
  d.sh: |
    #!/bin/sh
    jq -c '{hookSpecificOutput:{hookEventName:"PreToolUse",permissionDecision:"deny",permissionDecisionReason:"MK_\(.tool_name|ascii_upcase)_A\nMK_\(.tool_name|ascii_upcase)_B"}}'
steps:
- {user: go}
- tools:
  - Edit: {file_path: '${PROJECT}/a.txt', old_string: a, new_string: b}
- claude: x
  tools:
  - Read: {file_path: '${PROJECT}/a.txt'}
- claude: y
  tools:
  - mcp__t__x: {}
    output: ok
- claude: z
  tools:
  - WebFetch: {url: 'https://a.test/', prompt: p}
- claude: w
  tools:
  - Agent: {description: Delegate, prompt: Look, subagent_type: general-purpose, run_in_background: false}
    steps: []
- {claude: Done.}
