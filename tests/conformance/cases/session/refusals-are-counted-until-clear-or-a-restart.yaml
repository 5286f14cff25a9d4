description: >-
  The classifier's refusals in a row are counted on through compaction, but afresh after /clear or a resume.
project: none
session: {mode: print, permission_mode: auto}
steps:
  - {user: Set up for compact}
  - tools: [{Bash: {command: touch /var/a}, classifier: Data Exfiltration}]
  - tools: [{Bash: {command: touch /var/b}, classifier: Data Exfiltration}]
  - {claude: Ready.}
  - {user: /compact}
  - {user: Look after compact}
  - tools: [{Bash: {command: touch /var/c}, classifier: Data Exfiltration}]
  - tools: [{Bash: {command: echo a}, output: a}]
  - {claude: Seen.}
  - {user: Set up for clear}
  - tools: [{Bash: {command: touch /var/a}, classifier: Data Exfiltration}]
  - tools: [{Bash: {command: touch /var/b}, classifier: Data Exfiltration}]
  - {claude: Ready.}
  - {user: /clear}
  - {user: Look after clear}
  - tools: [{Bash: {command: touch /var/c}, classifier: Data Exfiltration}]
  - tools: [{Bash: {command: echo a}, output: a}]
  - {claude: Seen.}
  - {user: Set up for resume}
  - tools: [{Bash: {command: touch /var/a}, classifier: Data Exfiltration}]
  - tools: [{Bash: {command: touch /var/b}, classifier: Data Exfiltration}]
  - {claude: Ready.}
  - {restart: resume}
  - {user: Look after resume}
  - tools: [{Bash: {command: touch /var/c}, classifier: Data Exfiltration}]
  - tools: [{Bash: {command: echo a}, output: a}]
  - {claude: Seen.}
