description: With no rules, which of many everyday shell commands count as reading and which ask.
project: none
session: {mode: print, git: true}
files:
  a.txt: "a\n"
  lib/b.txt: "b\n"
  lib/lib/c: c
steps:
- {user: go}
- tools:
  - Bash: {command: git -C lib status}
- tools:
  - Bash: {command: git branch -a}
    output: '* main'
- tools:
  - Bash: {command: git branch --show-current}
    output: main
- tools:
  - Bash: {command: git config user.name}
- tools:
  - Bash: {command: git config --get user.name}
    exit_code: 1
- tools:
  - Bash: {command: git diff --stat HEAD}
- tools:
  - Bash: {command: git remote get-url origin}
- tools:
  - Bash: {command: X=1; echo $X}
- tools:
  - Bash: {command: export A=1}
- tools:
  - Bash: {command: for f in a b; do echo $f; done}
- tools:
  - Bash: {command: if true; then ls; fi}
    output: "a.txt\nlib"
- tools:
  - Bash: {command: (ls)}
- tools:
  - Bash: {command: ls; ls}
    output: "a.txt\nlib\na.txt\nlib"
- tools:
  - Bash: {command: echo $(pwd)}
- tools:
  - Bash: {command: cat a.txt | grep a | wc -l}
    output: '1'
- tools:
  - Bash: {command: grep -rn "a b" lib}
    exit_code: 1
- tools:
  - Bash: {command: sed s/a/b/ a.txt}
- tools:
  - Bash: {command: sort -o x a.txt}
- tools:
  - Bash: {command: uniq a.txt}
- tools:
  - Bash: {command: find lib -name "*.txt"}
    output: lib/b.txt
- tools:
  - Bash: {command: 'find . -exec ls {} +'}
- tools:
  - Bash: {command: xargs ls}
- tools:
  - Bash: {command: ls | xargs cat}
- tools:
  - Bash: {command: sleep 0 &}
- tools:
  - Bash: {command: 'false'}
    exit_code: 1
- tools:
  - Bash: {command: '[ -f a.txt ]'}
- tools:
  - Bash: {command: FOO=1 ls}
- tools:
  - Bash: {command: CI=1 ls}
    output: "a.txt\nlib"
- tools:
  - Bash: {command: timeout 5 ls}
    output: "a.txt\nlib"
- tools:
  - Bash: {command: sudo ls}
- tools:
  - Bash:
      command: "cat <<EOF\na\nEOF"
- tools:
  - Bash: {command: 'ls # hi'}
    output: "a.txt\nlib"
- tools:
  - Bash: {command: readlink a.txt}
    exit_code: 1
- tools:
  - Bash: {command: md5sum a.txt}
    output: 60b725f10c9c85c70d97880dfe8191b3  a.txt
- tools:
  - Bash: {command: nl a.txt}
    output: "     1\ta"
- tools:
  - Bash: {command: git grep a}
    output: a.txt:a
- tools:
  - Bash: {command: curl -s localhost}
- tools:
  - Bash: {command: cat lib/*.txt}
    output: b
- tools:
  - Bash: {command: cd lib && git status}
- tools:
  - Bash: {command: cd lib && ls}
    output: "b.txt\nlib"
