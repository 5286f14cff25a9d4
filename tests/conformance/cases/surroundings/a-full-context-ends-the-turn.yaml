description: With compaction off, a context within 23,000 tokens of the window sends no request.
project: none
session:
  mode: print
  model: claude-opus-4-6
files:
  .claude/settings.json:
    autoCompactEnabled: false
steps:
- user: go
- tools:
  - Bash:
      command: echo a
    output: a
  context_tokens: 176000
- tools:
  - Bash:
      command: echo b
    output: b
  context_tokens: 178000
- tools:
  - Bash:
      command: echo c
    output: c
  context_tokens: 196000
- tools:
  - Bash:
      command: echo d
    output: d
  context_tokens: 198000
- claude: ok
