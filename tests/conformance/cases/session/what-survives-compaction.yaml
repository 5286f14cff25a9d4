description: What Claude is told again after /compact, a second /compact, a resume and /clear.
project: none
session: {mode: print}
files:
  .claude/settings.json:
    hooks:
      PostModelSwitch:
      - hooks:
        - {type: command, command: echo MK_SWITCH}
      PreModelSwitch:
      - hooks:
        - {type: command, command: 'echo ''{"systemMessage":"MK_PRE"}'''}
  CLAUDE.md: "MK_RULES\n"
  a.txt: "MK_FILE\n"
  sub/CLAUDE.md: "MK_SUB\n"
  sub/b.txt: "b\n"
steps:
- {user: one}
- tools:
  - Read: {file_path: '${PROJECT}/a.txt'}
- tools:
  - Read: {file_path: '${PROJECT}/sub/b.txt'}
- {claude: Hi.}
- {user: /compact, summary: MK_S1}
- {user: two}
- tools:
  - Read: {file_path: '${PROJECT}/sub/b.txt'}
- {claude: Yes.}
- {user: three}
- {claude: Ok.}
- {user: /model opus}
- {user: /compact, summary: MK_S2}
- {user: /compact, summary: MK_S3}
- {user: four}
- {claude: Ok.}
- {restart: resume}
- {user: five}
- {claude: Ok.}
- {user: /clear}
- {user: six}
- {claude: Ok.}
