description: A line that sets a variable asks while no command has run in the session, and not afterwards.
project: none
session: {mode: print}
steps:
- user: go
- tools: [{Bash: {command: X=1; true}}]
- tools: [{Bash: {command: "true"}}]
- tools: [{Bash: {command: X=1; true}}]
