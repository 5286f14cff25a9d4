description: Edit takes straight and curly quotes for the same, and gives the new text the file's kind. Edit and Write keep
  a BOM. Edit refuses a notebook before any hook.
project: none
session: {mode: print, permission_mode: acceptEdits}
files:
  q.txt: "say “hi” it’s\n"
  s.txt: "\"a\"\n"
  b.txt: "\uFEFFb\n"
  n.ipynb: '{"cells":[{"cell_type":"code","source":"x = 1","metadata":{}}],"metadata":{}}'
steps:
- {user: go}
- tools:
  - Edit: {file_path: '${PROJECT}/q.txt', old_string: say "hi" it's, new_string: say "bye" it's 'x'}
- tools:
  - Edit: {file_path: '${PROJECT}/s.txt', old_string: “a”, new_string: “b”}
- tools:
  - Read: {file_path: '${PROJECT}/q.txt'}
- tools:
  - Read: {file_path: '${PROJECT}/s.txt'}
- tools:
  - Edit: {file_path: '${PROJECT}/b.txt', old_string: b, new_string: c}
- tools:
  - Write:
      file_path: ${PROJECT}/b.txt
      content: "z\n"
- tools:
  - Edit: {file_path: '${PROJECT}/n.ipynb', old_string: x = 1, new_string: x = 2}
