description: When a deny rule matches an rm inside sh -c, the call asks, even in bypassPermissions. Other commands in there are not looked at.
project: none
session: {mode: print, permission_mode: bypassPermissions}
files:
  .claude/settings.json: {permissions: {deny: ["Bash(rm -rf *)", "Bash(touch *)"]}}
steps:
- user: go
- tools: [{Bash: {command: "sh -c 'rm -rf ~/no-such-folder'"}}]
- tools: [{Bash: {command: "sh -c 'touch a'"}}]
