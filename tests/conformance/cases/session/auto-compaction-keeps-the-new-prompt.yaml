description: Compaction that is due at the end of a turn runs after the next prompt, and keeps it.
project: none
session: {mode: print}
files:
  CLAUDE.md: "MK_RULES\n"
  a.txt: "MK_FILE\n"
  sub/CLAUDE.md: "MK_SUB\n"
  sub/b.txt: "b\n"
steps:
- {user: one}
- tools:
  - Read: {file_path: '${PROJECT}/a.txt'}
- {claude: Hi., context_tokens: 900000}
- {user: two, summary: MK_S1}
- {claude: Yes.}
- {user: three}
- {claude: Ok.}
