description: bashEditDiff marks new and deleted files, leaves out ignored ones, and is absent where nothing changed.
project: none
session:
  mode: print
  git: true
  permission_mode: bypassPermissions
files:
  ~/.claude/settings.json:
    bashEditDiffEnabled: true
  .gitignore: |
    *.log
  old.txt: |
    o
steps:
- user: go
- tools:
  - Bash:
      command: echo n > new.txt; rm old.txt; echo l > x.log
    writes:
      new.txt: |
        n
      old.txt: null
      x.log: |
        l
- tools:
  - Bash:
      command: echo hi
    output: hi
- claude: done
