description: A skill with paths is unknown, typed or called, until a file tool is run on a path that fits, and again after
  /clear. ** is no limit, for a rule either. A command file's paths, and a plugin skill's, are ignored.
project: none
session:
  mode: print
  permission_mode: acceptEdits
  plugins: [pl]
files:
  .claude/skills/py/SKILL.md: |
    ---
    description: MK_ABOUT
    paths: "src/**/*.py"
    ---
    MK_PY
  ~/.claude/skills/js/SKILL.md: |
    ---
    description: d
    paths: "*.{ts,js}, *.tsx"
    ---
    MK_JS
  .claude/skills/all/SKILL.md: |
    ---
    description: d
    paths: "**"
    ---
    MK_ALL
  .claude/skills/never/SKILL.md: |
    ---
    description: d
    paths: "*.never"
    ---
    MK_NEVER
  .claude/commands/cmd.md: |
    ---
    description: d
    paths: "*.never"
    ---
    MK_CMD
  .claude/rules/r.md: |
    ---
    description: d
    paths: "**"
    ---
    MK_RULE
  pl/.claude-plugin/plugin.json: {name: pl}
  pl/skills/ps/SKILL.md: |
    ---
    description: d
    paths: "*.never"
    ---
    MK_PS
steps:
- {user: go}
- tools:
  - Skill: {skill: py}
- tools:
  - Read: {file_path: '${PROJECT}/src/none.py'}
- tools:
  - Skill: {skill: py}
- tools:
  - Write: {file_path: '${PROJECT}/w/x.js', content: x}
- tools:
  - Skill: {skill: js}
- tools:
  - Skill: {skill: all}
- tools:
  - Skill: {skill: cmd}
- tools:
  - Skill: {skill: 'pl:ps'}
- {claude: ok}
- {user: /never}
- {claude: ok}
- {user: /clear}
- {user: go}
- tools:
  - Skill: {skill: py}
- {claude: ok}
