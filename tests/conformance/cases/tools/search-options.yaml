description: Grep takes context, -o, paging, multiline and a type, and passes over what git ignores unless it is told to
  look there. Glob ignores nothing, and needs a folder.
project: none
session: {mode: print, git: true}
files:
  .claude/settings.json:
    permissions:
      deny: [Bash]
  src/a.py: "one\ntwo\nneedle 1\nfour\nfive\nsix\nseven\nNeedle 2 needle\n"
  src/b.js: "needle js\n"
  z.txt: "hay\n"
  .hidden: "needle h\n"
  .gitignore: "dist\n"
  dist/o.js: "needle dist\n"
  node_modules/x/i.mjs: "straw\n"
steps:
- {user: go}
- tools:
  - Grep: {pattern: needle, path: src/a.py, output_mode: content, -C: 1, -i: true}
- tools:
  - Grep: {pattern: needle, path: src, glob: '*.py', output_mode: content, -A: 1}
- tools:
  - Grep: {pattern: needle, type: js}
- tools:
  - Grep: {pattern: needle, path: dist}
- tools:
  - Grep: {pattern: straw}
- tools:
  - Grep: {pattern: needle, path: src/a.py, output_mode: content, -o: true, -i: true}
- tools:
  - Grep: {pattern: needle, path: src/a.py, output_mode: content, offset: 1, head_limit: 1, -i: true}
- tools:
  - Grep: {pattern: needle, path: src/a.py, output_mode: content, head_limit: 1}
- tools:
  - Grep: {pattern: two.needle, multiline: true, output_mode: content, type: py}
- tools:
  - Grep: {pattern: needle (h|dist)}
- tools:
  - Grep: {pattern: '[[:digit:]]', type: py, output_mode: content, -n: false}
- tools:
  - Glob: {pattern: '**/o.js'}
- tools:
  - Glob: {pattern: '*', path: z.txt}
