description: An @file mention fires no tool events, but loads the CLAUDE.md of the file's folder.
project: none
session:
  mode: print
files:
  sub/a.txt: MK_FILE
  sub/CLAUDE.md: MK_NESTED
steps:
- user: look at @sub/a.txt
- claude: ok
