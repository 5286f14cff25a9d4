description: What Claude is told again when compaction comes in the middle of a turn.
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
- {claude: Hi.}
- {user: two, summary: MK_S1}
- tools:
  - Bash: {command: echo a}
    output: a
  context_tokens: 900000
- {claude: Yes.}
