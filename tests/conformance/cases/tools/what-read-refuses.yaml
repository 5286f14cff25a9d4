description: Before any hook, Read refuses a binary extension, a device, a fraction and bad pages. It drops an offset or
  limit that is too small, and has no limit on lines. WebSearch and Agent check their input too.
project: none
session: {mode: print}
files:
  .claude/settings.json:
    hooks:
      SessionStart:
      - hooks:
        - {type: command, command: seq 2100 > many.txt; seq 60000 > big.txt}
  a.txt: "a\nb\n"
  x.zip: PK
  x.db: x
  x.svg: <svg/>
  nul.txt: "a\0b"
steps:
- {user: go}
- tools:
  - Read: {file_path: '${PROJECT}/a.txt', offset: -1}
- tools:
  - Read: {file_path: '${PROJECT}/a.txt', limit: 0}
- tools:
  - Read: {file_path: '${PROJECT}/a.txt', offset: 1.5}
- tools:
  - Read: {file_path: '${PROJECT}/a.txt', pages: x}
- tools:
  - Read: {file_path: '${PROJECT}/x.zip'}
- tools:
  - Read: {file_path: '${PROJECT}/x.db'}
- tools:
  - Read: {file_path: '${PROJECT}/x.svg'}
- tools:
  - Read: {file_path: /dev/zero}
- tools:
  - Read: {file_path: '${PROJECT}/nul.txt'}
- tools:
  - WebSearch: {query: a}
- tools:
  - WebSearch:
      query: ab
      allowed_domains: [example.com]
      blocked_domains: [example.org]
- tools:
  - Agent: {description: x, prompt: y, model: gpt}
- tools:
  - Read: {file_path: '${PROJECT}/many.txt'}
- tools:
  - Read: {file_path: '${PROJECT}/big.txt'}
- tools:
  - Read: {file_path: '${PROJECT}/big.txt', limit: 2}
