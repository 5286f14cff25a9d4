description: A deny rule for ./NAME covers that name in every folder, and one for /NAME only at the top.
project: none
session: {mode: print, permission_mode: default}
files:
  .claude/settings.json: {permissions: {deny: [Read(./one.txt), Read(/two.txt)]}}
  one.txt: a
  two.txt: a
  docs/x/one.txt: a
  docs/x/two.txt: a
steps:
- user: go
- tools: [{Read: {file_path: "${PROJECT}/one.txt"}}]
- tools: [{Read: {file_path: "${PROJECT}/docs/x/one.txt"}}]
- tools: [{Read: {file_path: "${PROJECT}/two.txt"}}]
- tools: [{Read: {file_path: "${PROJECT}/docs/x/two.txt"}}]
