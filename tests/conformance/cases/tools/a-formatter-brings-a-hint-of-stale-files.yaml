description: After a command that looks like a formatter, the response names the files that have changed since Claude read
  them, whatever changed them.
project: none
session:
  mode: print
  permission_mode: bypassPermissions
  git: true
files:
  .claude/settings.json: {}
  src/a.txt: |
    a
steps:
- user: Go
- tools:
  - Read:
      file_path: ${PROJECT}/src/a.txt
- tools:
  - Bash:
      command: 'echo 0 > src/a.txt; : npm run format'
    writes:
      src/a.txt: |
        0
- tools:
  - Read:
      file_path: ${PROJECT}/src/a.txt
- tools:
  - Bash:
      command: 'echo 1 > src/a.txt; : npm run lint'
    writes:
      src/a.txt: |
        1
- tools:
  - Read:
      file_path: ${PROJECT}/src/a.txt
- tools:
  - Bash:
      command: 'echo 2 > src/a.txt; : prettier --write .'
    writes:
      src/a.txt: |
        2
- tools:
  - Read:
      file_path: ${PROJECT}/src/a.txt
- tools:
  - Bash:
      command: 'echo 3 > src/a.txt; : prettier -w .'
    writes:
      src/a.txt: |
        3
- tools:
  - Read:
      file_path: ${PROJECT}/src/a.txt
- tools:
  - Bash:
      command: 'echo 4 > src/a.txt; : cargo fmt'
    writes:
      src/a.txt: |
        4
- tools:
  - Read:
      file_path: ${PROJECT}/src/a.txt
- tools:
  - Bash:
      command: 'echo 5 > src/a.txt; : sed -i s/a/b/ x'
    writes:
      src/a.txt: |
        5
- tools:
  - Bash:
      command: cd src
- tools:
  - Bash:
      command: ': black .'
- tools:
  - Read:
      file_path: ${PROJECT}/src/a.txt
- tools:
  - Bash:
      command: ': black .'
- tools:
  - Bash:
      command: 'rm a.txt; : black .'
- claude: Done.
