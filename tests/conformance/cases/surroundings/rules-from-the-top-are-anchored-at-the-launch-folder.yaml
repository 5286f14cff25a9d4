description: Paths in the top's local settings start at the launch folder, and the rest of the repository is outside.
project: none
session:
  mode: print
  git: true
  start_in: api
files:
  .claude/settings.local.json:
    permissions:
      deny:
      - Read(/a.txt)
      - Read(./b.txt)
  a.txt: |
    x
  b.txt: |
    x
  c.txt: |
    x
  api/a.txt: |
    x
  api/b.txt: |
    x
  api/c.txt: |
    x
steps:
- user: go
- tools:
  - Read:
      file_path: ${PROJECT}/a.txt
- tools:
  - Read:
      file_path: ${PROJECT}/c.txt
- tools:
  - Read:
      file_path: ${PROJECT}/api/a.txt
- tools:
  - Read:
      file_path: ${PROJECT}/api/b.txt
- tools:
  - Read:
      file_path: ${PROJECT}/api/c.txt
- tools:
  - EnterWorktree:
      name: w
- claude: done
