description: After a file changes under Claude, Write is refused and Edit goes on if its text is still there.
project: none
session: {mode: print, permission_mode: bypassPermissions}
files:
  a.txt: "old\nx\n"
  b.txt: "old\nx\n"
  c.txt: "old\nx\n"
  d.txt: "old\nx\n"
  gen: |
    #!/bin/sh
    echo MK_D > d.txt
steps:
- {user: one}
- tools:
  - Read: {file_path: '${PROJECT}/a.txt'}
  - Read: {file_path: '${PROJECT}/b.txt'}
  - Read: {file_path: '${PROJECT}/c.txt'}
  - Read: {file_path: '${PROJECT}/d.txt'}
- {claude: Hi.}
- write:
    a.txt: "MK_NEW\nx\n"
    b.txt: "MK_NEWB\nx\n"
- {user: two}
- tools:
  - Edit: {file_path: '${PROJECT}/a.txt', old_string: x, new_string: y}
- tools:
  - Write:
      file_path: ${PROJECT}/b.txt
      content: "z\n"
- tools:
  - Bash: {command: echo MK_C > c.txt}
    writes:
      c.txt: "MK_C\n"
  - Write:
      file_path: ${PROJECT}/c.txt
      content: "z\n"
- tools:
  - Bash: {command: ./gen}
    writes:
      d.txt: "MK_D\n"
- tools:
  - Bash: {command: echo a}
    output: a
- {claude: Ok.}
