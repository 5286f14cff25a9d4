description: >-
  In .claude, "don't ask again" opens that folder for the session. For another protected file it switches to
  acceptEdits, which still asks. Outside the project, it also adds the folder.
project: none
session: {permission_mode: default}
files:
  ~/notes/a.txt: a
  .claude/settings.json:
    hooks:
      Stop: [{hooks: [{type: command, command: 'jq -c . .claude/settings.local.json >> "$MARKS" 2>&-; true'}]}]
steps:
  - user: go
  - tools: [{Write: {file_path: .claude/one.txt, content: x}, answer: always}]
  - tools: [{Write: {file_path: .claude/two.txt, content: x}}]
  - tools: [{Write: {file_path: .git/one.txt, content: x}, answer: always}]
  - tools: [{Write: {file_path: .git/two.txt, content: x}}]
  - restart: new
  - user: go
  - tools: [{Write: {file_path: ~/notes/one.txt, content: x}, answer: always}]
  - tools: [{Write: {file_path: ~/notes/two.txt, content: x}}]
  - tools: [{Write: {file_path: three.txt, content: x}}]
  - claude: Done.
