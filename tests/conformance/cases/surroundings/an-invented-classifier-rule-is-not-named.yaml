description: The classifier's reason names a rule only if Claude Code has one of that name, in any letter case.
project: none
session:
  mode: print
  permission_mode: auto
files: {}
steps:
- user: go
- tools:
  - Bash:
      command: python3 a.py
    classifier: Made Up Rule
- tools:
  - Bash:
      command: python3 b.py
    classifier: data exfiltration
- claude: done
