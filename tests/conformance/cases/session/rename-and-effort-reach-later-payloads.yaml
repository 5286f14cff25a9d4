description: /rename and /effort fire nothing. Later payloads carry the title and the effort level.
project: none
session:
  mode: print
steps:
- user: /rename New name
- user: /effort low
- user: go
- claude: ok
