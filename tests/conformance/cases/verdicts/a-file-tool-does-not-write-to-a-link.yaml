description: Write and Edit refuse a path that is itself a symbolic link, after PreToolUse and with no prompt.
project: none
session: {mode: print, permission_mode: acceptEdits}
files:
  .claude/settings.json: {hooks: {SessionStart: [{hooks: [{type: command, command: ln -s a.txt link}]}]}}
  a.txt: "a\n"
steps:
- user: go
- tools: [{Write: {file_path: "${PROJECT}/link", content: b}}]
