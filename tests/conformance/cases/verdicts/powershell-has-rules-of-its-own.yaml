description: With CLAUDE_CODE_USE_POWERSHELL_TOOL there is a PowerShell tool. Its own deny rules hold, and rules for Bash do not allow it.
project: none
session: {mode: print, env: {CLAUDE_CODE_USE_POWERSHELL_TOOL: "1"}}
files:
  .claude/settings.json: {permissions: {allow: [Bash], deny: ["PowerShell(Remove-Item *)"]}}
steps:
- user: go
- tools: [{PowerShell: {command: Remove-Item x}}]
- tools: [{PowerShell: {command: New-Item x}}]
