description: A command that only reads asks after all with an option that writes or runs something, behind time, nice, nohup
  or stdbuf, or with a path that climbs back out of a folder. The last commands here need no prompt; `true ||` keeps them
  from running.
project: none
session: {mode: print}
files:
  a.txt: "a\n"
  src/x: x
steps:
- {user: go}
- tools:
  - Bash: {command: rg --pre x y}
- tools:
  - Bash: {command: rg -nz x}
- tools:
  - Bash: {command: date -s x}
- tools:
  - Bash: {command: date 0101}
- tools:
  - Bash: {command: hostname x}
- tools:
  - Bash: {command: file -C}
- tools:
  - Bash: {command: jq -f a.txt}
- tools:
  - Bash: {command: jq -n env}
- tools:
  - Bash: {command: printf -v x a}
- tools:
  - Bash: {command: ps e}
- tools:
  - Bash: {command: sort -ro x a.txt}
- tools:
  - Bash: {command: sort --output=x a.txt}
- tools:
  - Bash: {command: tree -ao x}
- tools:
  - Bash: {command: git diff --ext-diff}
- tools:
  - Bash: {command: git grep -O x}
- tools:
  - Bash: {command: git reflog expire}
- tools:
  - Bash: {command: fd -x rm}
- tools:
  - Bash: {command: man -P x ls}
- tools:
  - Bash: {command: tput clear}
- tools:
  - Bash: {command: history -c}
- tools:
  - Bash: {command: ss -K}
- tools:
  - Bash: {command: time ls}
- tools:
  - Bash: {command: nice ls}
- tools:
  - Bash: {command: nohup ls}
- tools:
  - Bash: {command: stdbuf -oL ls}
- tools:
  - Bash: {command: cat src/../a.txt}
- tools:
  - Bash: {command: ls src/..}
- tools:
  - Bash: {command: base64 /etc/hostname}
- tools:
  - Bash: {command: git ls-remote origin}
- tools:
  - Bash: {command: true || arch}
    output: ''
- tools:
  - Bash: {command: true || base64 a.txt}
    output: ''
- tools:
  - Bash: {command: true || docker logs x}
    output: ''
- tools:
  - Bash: {command: true || egrep a a.txt}
    output: ''
- tools:
  - Bash: {command: true || expand a.txt}
    output: ''
- tools:
  - Bash: {command: true || fd x}
    output: ''
- tools:
  - Bash: {command: true || fold a.txt}
    output: ''
- tools:
  - Bash: {command: true || fmt a.txt}
    output: ''
- tools:
  - Bash: {command: true || git branch --sort=-committerdate}
    output: ''
- tools:
  - Bash: {command: true || git ls-remote}
    output: ''
- tools:
  - Bash: {command: true || help cd}
    output: ''
- tools:
  - Bash: {command: true || history}
    output: ''
- tools:
  - Bash: {command: true || ifconfig lo}
    output: ''
- tools:
  - Bash: {command: true || ip addr}
    output: ''
- tools:
  - Bash: {command: true || lsof -i}
    output: ''
- tools:
  - Bash: {command: true || man ls}
    output: ''
- tools:
  - Bash: {command: true || netstat -an}
    output: ''
- tools:
  - Bash: {command: true || ss -l}
    output: ''
- tools:
  - Bash: {command: true || tput cols}
    output: ''
- tools:
  - Bash: {command: true || date -d 2020}
    output: ''
- tools:
  - Bash: {command: true || date +%s}
    output: ''
- tools:
  - Bash: {command: true || ps -e}
    output: ''
- tools:
  - Bash: {command: true || timeout 5 ls}
    output: ''
