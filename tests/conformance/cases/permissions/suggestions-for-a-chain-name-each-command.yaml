description: If several commands of a chain ask, one suggestion has a rule for each, even for one that only changes files.
project: none
session:
  mode: print
  permission_mode: default
  git: true
files:
  .claude/settings.json: {}
  Makefile: "%:\n\t@:\n"
steps:
- user: Go
- tools:
  - Bash:
      command: mkdir c && git -C c init -q
- tools:
  - Bash:
      command: mkdir d && git init -q d
- tools:
  - Bash:
      command: mkdir e && npm init -y
- tools:
  - Bash:
      command: touch f && make a
- tools:
  - Bash:
      command: ls && git -C . add .
- tools:
  - Bash:
      command: mkdir -p g && cd g && git init -q
- claude: Done.
