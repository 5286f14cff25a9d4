description: After /compact and /clear, InstructionsLoaded waits for the person's next input.
project: none
session: {permission_mode: default}
files:
  CLAUDE.md: "MK_RULES\n"
  a.txt: "MK_FILE\n"
  sub/CLAUDE.md: "MK_SUB\n"
  sub/b.txt: "b\n"
steps:
- {user: one}
- tools:
  - Read: {file_path: '${PROJECT}/a.txt'}
- {claude: Hi.}
- {user: /compact, summary: MK_S1}
- {user: two}
- {claude: Yes.}
- {user: /clear}
- {user: /clear}
- {user: three}
- {claude: Ok.}
- {user: /clear}
