description: >-
  A deny rule for a path holds shell commands even where a rule for the whole tool stands before it. The rule for the
  whole tool does not hold them.
project: none
session: {mode: print}
files:
  .env: "A=1\n"
  a.txt: "a\n"
  .claude/settings.json:
    permissions:
      allow: ['Bash(touch *)']
      deny: [Read, Read(.env), Edit, Edit(locked.txt)]
steps:
  - user: go
  - tools:
      - Bash: {command: cat .env}
  - tools:
      - Bash: {command: cat a.txt}
        output: a
  - tools:
      - Bash: {command: touch locked.txt}
  - tools:
      - Bash: {command: touch a.txt}
