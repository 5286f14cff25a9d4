description: In auto mode only a person may approve the removal of a critical path, so print mode refuses it.
project: none
session: {mode: print, permission_mode: auto}
steps:
- user: go
- tools: [{Bash: {command: rmdir .}}]
