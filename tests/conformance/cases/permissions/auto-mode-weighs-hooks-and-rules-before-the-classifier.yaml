description: In auto mode, which calls reach the classifier, beside a hook's allow or ask, allow and ask rules, edits and
  MCP tools.
project: none
session: {mode: print, permission_mode: auto}
files:
  .claude/settings.json:
    permissions:
      allow: [Bash(./job listed)]
      ask: [Bash(./job asked)]
    hooks:
      PreToolUse:
      - hooks:
        - {type: command, command: ./h.sh}
  h.sh: |
    #!/bin/sh
    case $(jq -r .tool_input.command) in *allow) d=allow;; *ask) d=ask;; *) exit 0;; esac
    echo "{\"hookSpecificOutput\":{\"hookEventName\":\"PreToolUse\",\"permissionDecision\":\"$d\"}}"
  job: |
    #!/bin/sh
    true
  ~/n.txt: n
steps:
- {user: go}
- tools:
  - Bash: {command: ./job one}
    classifier: Data Exfiltration
- tools:
  - Bash: {command: ./job two allow}
    classifier: Data Exfiltration
- tools:
  - Bash: {command: ./job three ask}
    classifier: Data Exfiltration
- tools:
  - Bash: {command: ./job listed}
    classifier: Data Exfiltration
- tools:
  - Bash: {command: ./job asked}
- tools:
  - Bash: {command: touch z}
    classifier: Data Exfiltration
- tools:
  - Write: {file_path: '${PROJECT}/.claude/x', content: x}
    classifier: Data Exfiltration
- tools:
  - Write: {file_path: '${PROJECT}/ok.txt', content: x}
    classifier: Data Exfiltration
- tools:
  - mcp__t__x: {a: qq}
    output: ok
    classifier: Data Exfiltration
- tools:
  - mcp__t__y: {a: rr}
    output: ok
- tools:
  - Bash: {command: ./job plain}
- tools:
  - Read: {file_path: ~/n.txt}
