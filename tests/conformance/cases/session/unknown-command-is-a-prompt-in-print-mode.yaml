description: In print mode an unknown command is an ordinary prompt.
project: none
session:
  mode: print
steps:
- user: /nonesuch MK_ARG
- claude: ok
