description: An ask rule for Read or Edit does not hold a Bash command that names the file, or redirects into it.
project: none
session: {mode: print, permission_mode: acceptEdits}
files:
  .claude/settings.json:
    permissions:
      ask: [Read(.env), Edit(app.conf)]
  .env: x
steps:
- {user: go}
- tools:
  - Bash: {command: cat .env}
    output: x
- tools:
  - Bash: {command: cat < .env}
    output: x
- tools:
  - Bash: {command: touch app.conf}
    output: ''
- tools:
  - Bash: {command: echo a > app.conf}
    output: ''
