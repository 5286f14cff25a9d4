description: claudeMdExcludes keeps a file out, and one that Claude has read is not loaded again. Any CLAUDE.md at the top,
  a local one too, keeps every AGENTS.md out.
project: none
session: {mode: print}
files:
  .claude/settings.json:
    claudeMdExcludes: ['**/d/CLAUDE.md', '${PROJECT}/.claude/rules/old/**']
  CLAUDE.local.md: MK_LOCAL
  AGENTS.md: MK_AGENTS
  .claude/rules/old/r.md: MK_OLD
  .claude/rules/r.md: MK_RULE
  c/CLAUDE.md: MK_C
  c/g.txt: x
  d/CLAUDE.md: MK_D
  d/g.txt: x
  e/AGENTS.md: MK_E
  e/g.txt: x
steps:
- {user: go}
- tools:
  - Read: {file_path: '${PROJECT}/c/CLAUDE.md'}
- tools:
  - Read: {file_path: '${PROJECT}/c/g.txt'}
- tools:
  - Read: {file_path: '${PROJECT}/d/g.txt'}
- tools:
  - Read: {file_path: '${PROJECT}/e/g.txt'}
