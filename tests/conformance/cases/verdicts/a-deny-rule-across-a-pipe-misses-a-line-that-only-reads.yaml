description: A pattern is tried across operators only for a line that would ask anyway. A pipe of reading commands runs despite it.
project: none
session: {mode: print}
files:
  .claude/settings.json: {permissions: {allow: [Bash], deny: ["Bash(echo *| cat*)", "Bash(true && *)"]}}
steps:
- user: go
- tools: [{Bash: {command: echo a | cat}, output: a}]
- tools: [{Bash: {command: echo a | cat > out}}]
- tools: [{Bash: {command: true && sync}}]
- tools: [{Bash: {command: true && touch a}}]
