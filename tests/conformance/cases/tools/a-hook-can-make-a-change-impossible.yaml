description: An Edit that a hook points at a file without its text is refused with no PostToolUseFailure. A Write fails
  if a hook has changed the file since it was read. A link into a protected folder asks.
project: none
session: {mode: print, permission_mode: acceptEdits}
files:
  .claude/settings.json:
    hooks:
      SessionStart:
      - hooks:
        - {type: command, command: ln -s .claude link}
      PreToolUse:
      - matcher: Edit
        hooks:
        - {type: command, command: '"$CLAUDE_PROJECT_DIR"/.claude/hooks/move.sh'}
      - matcher: Write
        hooks:
        - {type: command, command: echo changed > c.txt}
  b.txt: b
  c.txt: nothing
  .claude/hooks/move.sh: |
    #!/bin/sh
    jq -c '{hookSpecificOutput: {hookEventName: "PreToolUse", updatedInput: (.tool_input + {file_path: "c.txt"})}}'
steps:
- {user: go}
- tools:
  - Edit: {file_path: '${PROJECT}/b.txt', old_string: b, new_string: c}
- tools:
  - Read: {file_path: '${PROJECT}/c.txt'}
- tools:
  - Write: {file_path: '${PROJECT}/c.txt', content: n}
- tools:
  - Write: {file_path: '${PROJECT}/link/notes.txt', content: x}
