description: acceptEdits passes sed -i with one s/…/…/, and asks about other forms.
project: none
session: {mode: print, permission_mode: acceptEdits}
files:
  f.txt: "a\na\n"
  g: a
steps:
- {user: go}
- tools:
  - Bash: {command: sed -i s/a/b/ f.txt}
- tools:
  - Bash: {command: sed -i 's/a/b/' f.txt}
- tools:
  - Bash: {command: sed -i 's/a/b/g' f.txt}
- tools:
  - Bash: {command: sed -i -E 's/a/b/' f.txt}
- tools:
  - Bash: {command: sed -i 's|a|b|' f.txt}
- tools:
  - Bash: {command: sed -i '1d' f.txt}
- tools:
  - Bash: {command: sed -i -e 's/a/b/' f.txt}
- tools:
  - Bash: {command: sed -i.bak 's/a/b/' f.txt}
- {claude: x}
