description: Write and Edit lose trailing spaces in an interactive session as they do in print mode.
project: none
session: {permission_mode: acceptEdits}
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
