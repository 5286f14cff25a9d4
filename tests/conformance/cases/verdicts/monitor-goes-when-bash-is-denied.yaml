description: A deny rule for the whole of Bash takes Monitor away too.
project: none
session:
  mode: print
  permission_mode: bypassPermissions
files:
  .claude/settings.json:
    permissions:
      deny:
      - Bash
steps:
- user: go
- tools:
  - Monitor:
      command: touch x
      description: d
      timeout_ms: 1000
      persistent: false
- claude: done
