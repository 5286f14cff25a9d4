description: In acceptEdits, a change inside the folder of a plugin that is named but turned off still asks.
project: none
session: {mode: print, permission_mode: acceptEdits, plugins: [plug]}
files:
  plug/.claude-plugin/plugin.json: {name: sample}
  .claude/settings.json: {enabledPlugins: {sample@inline: false}}
steps:
- user: go
- tools: [{Write: {file_path: "${PROJECT}/plug/note.txt", content: x}}]
