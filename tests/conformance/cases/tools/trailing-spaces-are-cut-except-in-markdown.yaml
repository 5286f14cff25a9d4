description: What Claude Code makes of trailing spaces, CRLF, tabs, odd offsets and a leading cd before hooks see a call.
project: none
session: {mode: print, permission_mode: bypassPermissions}
files:
  b.py: "a\nb\n"
  crlf.txt: "one\r\ntwo\r\n"
  tabs.go: "\ta\n\t\tb\n"
  n.txt: "a\nb"
  e.txt: ''
  long.txt: "1\n2\n3\n"
  lib/a: x
steps:
- {user: go}
- tools:
  - Write:
      file_path: ${PROJECT}/a.py
      content: "x = 1  \n\ty = 2\t\n"
- tools:
  - Write:
      file_path: ${PROJECT}/a.md
      content: "x  \ny\n"
- tools:
  - Edit: {file_path: '${PROJECT}/a.md', old_string: y, new_string: 'z  '}
- tools:
  - Edit:
      file_path: ${PROJECT}/b.py
      old_string: b
      new_string: "c  \nd "
- tools:
  - Write:
      file_path: ${PROJECT}/b.py
      content: "\tq \n"
- tools:
  - Edit:
      file_path: ${PROJECT}/crlf.txt
      old_string: "one\ntwo"
      new_string: "uno\ndos"
- tools:
  - Read: {file_path: '${PROJECT}/crlf.txt'}
- tools:
  - Edit: {file_path: '${PROJECT}/tabs.go', old_string: b, new_string: c}
- tools:
  - Edit: {file_path: '${PROJECT}/n.txt', old_string: b, new_string: c}
- tools:
  - Write:
      file_path: ${PROJECT}/e.txt
      content: "now\n"
- tools:
  - Read: {file_path: '${PROJECT}/long.txt', offset: 0, limit: 2}
- tools:
  - Read: {file_path: '${PROJECT}/long.txt', offset: 9}
- tools:
  - Bash: {command: 'cd ${PROJECT} && echo hi'}
    output: hi
- tools:
  - Bash: {command: 'cd ${PROJECT}/lib && echo hi'}
    output: hi
- tools:
  - Bash: {command: cd /usr && echo x}
    output: x
