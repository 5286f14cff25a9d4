description: Through a symlink, a deny rule refuses a Read or a change only after PreToolUse. A change to a file that may
  not be read is refused before it, link or no link.
project: none
session: {mode: print, permission_mode: acceptEdits}
files:
  .claude/settings.json:
    permissions:
      deny: [Read(./secret/**), Edit(./ro/**)]
    hooks:
      SessionStart:
      - hooks:
        - {type: command, command: ln -s secret/k.txt link.txt; ln -s secret dir; ln -s ../open/o.txt secret/out.txt; ln
            -s ro/r.txt rolink.txt; ln -s ro rodir}
  secret/k.txt: "MK_K\n"
  open/o.txt: "MK_O\n"
  ro/r.txt: "r\n"
steps:
- {user: go}
- tools:
  - Read: {file_path: '${PROJECT}/link.txt'}
- tools:
  - Read: {file_path: '${PROJECT}/dir/k.txt'}
- tools:
  - Read: {file_path: '${PROJECT}/secret/out.txt'}
- tools:
  - Edit: {file_path: '${PROJECT}/link.txt', old_string: MK, new_string: x}
- tools:
  - Write: {file_path: '${PROJECT}/dir/new.txt', content: x}
- tools:
  - Read: {file_path: '${PROJECT}/rolink.txt'}
- tools:
  - Edit: {file_path: '${PROJECT}/rolink.txt', old_string: r, new_string: s}
- tools:
  - Write: {file_path: '${PROJECT}/rodir/n.txt', content: x}
