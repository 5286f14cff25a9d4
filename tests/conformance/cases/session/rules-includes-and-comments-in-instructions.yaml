description: Braces in a rule's paths are expanded, and HTML comments in CLAUDE.md do not reach Claude.
project: none
session: {mode: print, permission_mode: bypassPermissions}
files:
  CLAUDE.md: MK_ROOT @docs/more.md `@no.md`
  docs/more.md: MK_MORE @deep.md
  docs/deep.md: MK_DEEP
  no.md: MK_NO
  CLAUDE.local.md: MK_LOCAL
  .claude/CLAUDE.md: MK_DOT
  .claude/rules/py.md: |-
    ---
    paths: ["**/*.{py,ts}"]
    ---
    MK_PY
  .claude/rules/sub/all.md: MK_ALL
  ~/.claude/CLAUDE.md: MK_USER
  ~/.claude/rules/u.md: |-
    ---
    paths: src/**
    ---
    MK_UR
  src/a.py: a
  lib/CLAUDE.md: MK_LIB
  pkg/CLAUDE.md: "<!-- MK_HID -->\nMK_PKG"
  pkg/x: "x\n"
  AGENTS.md: MK_AG
steps:
- {user: go}
- tools:
  - Read: {file_path: '${PROJECT}/src/a.py'}
- tools:
  - Write: {file_path: '${PROJECT}/lib/n.ts', content: x}
- tools:
  - Bash: {command: cat pkg/x}
    output: x
- tools:
  - Edit: {file_path: '${PROJECT}/pkg/x', old_string: x, new_string: y}
- tools:
  - Read: {file_path: '${PROJECT}/pkg/x'}
- {claude: x}
