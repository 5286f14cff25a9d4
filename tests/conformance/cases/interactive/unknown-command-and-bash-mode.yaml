description: Interactively, an unknown command fires nothing. A ! command fires neither UserPromptSubmit nor tool
  events, but Claude replies to its output.
project: none
session:
  permission_mode: default
files:
  a.txt: |
    MK_FILE
steps:
- user: /nonesuch x
- user: '!cat a.txt'
- claude: ok
