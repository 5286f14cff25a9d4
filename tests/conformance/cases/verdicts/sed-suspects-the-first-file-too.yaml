description: In acceptEdits mode, sed -i asks if its script, or the name of its first file, could be read as a command that
  writes or runs something.
project: none
session:
  mode: print
  permission_mode: acceptEdits
  git: true
files:
  .claude/settings.json: {}
  notes.txt: |
    a
  worker.txt: |
    a
  src/a.vue: |
    a
  src/a.ts: |
    a
  deploy.sh: |
    a
steps:
- user: Go
- tools:
  - Bash:
      command: sed -i 's/a/b/' notes.txt
    writes:
      notes.txt: |
        b
- tools:
  - Bash:
      command: sed -i 's/a/b/' worker.txt
- tools:
  - Bash:
      command: sed -i 's/a/b/' notes.txt worker.txt
    writes:
      worker.txt: |
        b
- tools:
  - Bash:
      command: sed -i 's/a/b/' src/a.vue
- tools:
  - Bash:
      command: sed -i 's/a/b/' src/a.ts
    writes:
      src/a.ts: |
        b
- tools:
  - Bash:
      command: sed -i 's/a/b/' deploy.sh
- tools:
  - Bash:
      command: sed -i -E 's/a/b/' worker.txt
- tools:
  - Bash:
      command: sed -i 's/yes/no/' notes.txt
- claude: Done.
