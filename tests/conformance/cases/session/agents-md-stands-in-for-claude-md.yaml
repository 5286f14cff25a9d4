description: In a project with no CLAUDE.md at its top, AGENTS.md loads in its place, and InstructionsLoaded fires for it.
  A nested one loads on Read only, and not beside a CLAUDE.md.
project: none
session: {mode: print, permission_mode: acceptEdits}
files: {AGENTS.md: MK_AGENTS @inc.md, inc.md: MK_INCLUDED, .claude/AGENTS.md: MK_DOT, ~/.claude/CLAUDE.md: MK_USER, e/AGENTS.md: MK_E,
  e/CLAUDE.md: MK_E_CLAUDE, e/g.txt: x, f/.claude/AGENTS.md: MK_F, f/g.txt: x, h/AGENTS.md: MK_H}
steps:
- {user: go}
- tools:
  - Read: {file_path: '${PROJECT}/e/g.txt'}
- tools:
  - Read: {file_path: '${PROJECT}/f/g.txt'}
- tools:
  - Write: {file_path: '${PROJECT}/h/n.txt', content: x}
- {claude: ok}
- {user: /compact}
- {user: again}
- tools:
  - Agent: {description: Delegate, prompt: subtask, subagent_type: general-purpose, run_in_background: false}
    steps:
    - {claude: y}
- {claude: ok}
