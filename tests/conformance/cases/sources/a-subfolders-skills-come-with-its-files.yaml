description: A subfolder's skills, and their hooks, exist once a file tool has run there, in any conversation, or a file
  there is mentioned. A shell command, a blocked call or an ignored folder brings none. Skills of one name go by FOLDER:NAME.
  A new process forgets them.
project: none
session: {mode: print, permission_mode: acceptEdits, git: true}
files:
  .claude/settings.json:
    permissions:
      allow: [Skill]
    hooks:
      PreToolUse:
      - matcher: Read
        hooks:
        - {type: command, command: '! grep -q blocked.txt || exit 2'}
  pkg/.claude/skills/deploy/SKILL.md: |
    ---
    description: MK_ABOUT
    hooks:
      PreToolUse:
        - hooks:
            - type: command
              command: echo "$CLAUDE_PLUGIN_ROOT" >> "$MARKS"
    ---
    MK_DEPLOY
  .claude/skills/same/SKILL.md: |
    ---
    description: d
    ---
    MK_SAME
  pkg/.claude/skills/same/SKILL.md: |
    ---
    description: d
    ---
    MK_PKG_SAME
  pkg/.claude/skills/two/SKILL.md: |
    ---
    description: d
    ---
    MK_PKG_TWO
  pkg/a/.claude/skills/two/SKILL.md: |
    ---
    description: d
    ---
    MK_PKG_A_TWO
  m/.claude/skills/ms/SKILL.md: |
    ---
    description: d
    ---
    MK_M_MS
  b/.claude/skills/bs/SKILL.md: |
    ---
    description: d
    ---
    MK_B_BS
  dist/.claude/skills/ds/SKILL.md: |
    ---
    description: d
    ---
    MK_DIST_DS
  q/.claude/skills/qs/SKILL.md: |
    ---
    description: d
    ---
    MK_Q_QS
  s/.claude/skills/ss/SKILL.md: |
    ---
    description: d
    paths: "*.never"
    ---
    MK_S_SS
  m/f.txt: x
  b/f.txt: x
  .gitignore: "dist\n"
steps:
- {user: go @m/f.txt}
- tools:
  - Skill: {skill: ms}
- tools:
  - Skill: {skill: deploy}
- tools:
  - Read: {file_path: '${PROJECT}/pkg/a/none.txt'}
- tools:
  - Skill: {skill: same}
- tools:
  - Skill: {skill: 'pkg:same'}
- tools:
  - Skill: {skill: two}
- tools:
  - Skill: {skill: 'pkg/a:two'}
- tools:
  - Bash: {command: cat b/f.txt}
    output: x
- tools:
  - Skill: {skill: bs}
- tools:
  - Read: {file_path: '${PROJECT}/dist/none.txt'}
- tools:
  - Skill: {skill: ds}
- tools:
  - Read: {file_path: '${PROJECT}/q/blocked.txt'}
- tools:
  - Skill: {skill: qs}
- tools:
  - Agent: {description: Delegate, prompt: task one, subagent_type: general-purpose, run_in_background: false}
    steps:
    - tools:
      - Write: {file_path: '${PROJECT}/s/n.txt', content: x}
    - {claude: x}
- tools:
  - Skill: {skill: ss}
- tools:
  - Skill: {skill: deploy}
- tools:
  - Read: {file_path: '${PROJECT}/m/f.txt'}
- {claude: ok}
- {restart: resume}
- {user: again}
- tools:
  - Skill: {skill: ms}
- {claude: ok}
