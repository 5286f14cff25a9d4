description: In acceptEdits, a change inside the folder of a loaded plugin still asks.
project: none
session: {mode: print, permission_mode: acceptEdits, plugins: [plug]}
files:
  plug/.claude-plugin/plugin.json: {name: sample}
steps:
- user: go
- tools: [{Write: {file_path: "${PROJECT}/plug/note.txt", content: x}}]
- tools: [{Bash: {command: touch plug/a}}]
