description: Edit, Write and a shell command that only shows one file load the instructions around it, as Read does.
project: none
session: {mode: print, permission_mode: bypassPermissions}
files:
  a/x: "x\n"
  a/CLAUDE.md: MK_AA
  b/x: "x\n"
  b/CLAUDE.md: MK_BB
  c/x: "x\n"
  c/CLAUDE.md: MK_CC
  d/x: "x\n"
  d/CLAUDE.md: MK_DD
  e/x: "x\n"
  e/CLAUDE.md: MK_EE
  f/x: "x\n"
  f/CLAUDE.md: MK_FF
  g/x: "x\n"
  g/CLAUDE.md: MK_GG
  h/x: "x\n"
  h/CLAUDE.md: MK_HH
  i/x: "x\n"
  i/CLAUDE.md: MK_II
  j/x: "x\n"
  j/CLAUDE.md: MK_JJ
  k/x: "x\n"
  k/CLAUDE.md: MK_KK
  l/x: "x\n"
  l/CLAUDE.md: MK_LL
  m/x: "x\n"
  m/CLAUDE.md: MK_MM
  n/x: "x\n"
  n/CLAUDE.md: MK_NN
  o/x: "x\n"
  o/CLAUDE.md: MK_OO
  p/x: "x\n"
  p/CLAUDE.md: MK_PP
  .claude/rules/r.md: |-
    ---
    paths: "*.py, {u,v}/**"
    ---
    MK_PY
steps:
- {user: go}
- tools:
  - Edit: {file_path: '${PROJECT}/n/x', old_string: x, new_string: y}
- tools:
  - Write: {file_path: '${PROJECT}/o/y.py', content: x}
- tools:
  - Bash: {command: cat a/x}
    output: x
- tools:
  - Bash: {command: head -1 b/x}
    output: x
- tools:
  - Bash: {command: tail -n 1 c/x}
    output: x
- tools:
  - Bash: {command: sed -n 1p d/x}
    output: x
- tools:
  - Bash: {command: grep x e/x}
    output: x
- tools:
  - Bash: {command: wc -l f/x}
    output: 1 f/x
- tools:
  - Bash: {command: cat g/x | sort}
    output: x
- tools:
  - Bash: {command: cat h/x && echo}
    output: x
- tools:
  - Bash: {command: ls i}
    output: "CLAUDE.md\nx"
- tools:
  - Bash: {command: cat j/x k/x}
    output: "x\nx"
- tools:
  - Bash: {command: cat -n l/x}
    output: "     1\tx"
- tools:
  - Bash: {command: cd m && cat x}
    output: x
- {claude: x}
