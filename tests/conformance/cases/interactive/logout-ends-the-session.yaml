description: /logout ends the session with reason logout.
project: none
session:
  permission_mode: default
steps:
- user: go
- claude: ok
- user: /logout
- wait: 3
