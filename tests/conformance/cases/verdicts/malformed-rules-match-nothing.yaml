description: 'A malformed rule is skipped, and the rest of its file is kept. Before a final :* a star is no wildcard, and the prefix must end a word.'
project: none
session: {mode: print, permission_mode: default}
files:
  .claude/settings.json:
    permissions:
      allow: ["Bash(:*)", "bash(mkfifo *)", "Bash(mktemp *", "Bash:*", "Bash(mkdir *)", "Bash(printf *)", "Bash(touch *)", "Bash(tee *)", "Bash(rmdir *)", "Bash(ln -s:* b)", "Bash(chmod *)", "Bash(mv 'a*)", "Bash()", "mcp__*", "WebSearch(a*)", "Read(a:*)", "Write(b)", "Frobnicate"]
      deny: ["Bash(touch:-c)", "Bash(mkdir -p out/*:*)", "Bash(printf a=:*)", "Bash(command:rmdir *)", "mcp__db__query(DROP*)", "mcp__db__query(sql:DROP*)", "WebFetch(https://evil.example/*)", "WebFetch(evil.example)", "WebFetch(domain:https://evil.example)", "Bash(chmod:* x)", "Bash(tee :*)", "Read(b:*)", "Read(file_path:c)", "Edit(*.{pem,key})", "Edit($HOME/x)", "Frobnicate", "Stop Task", "(x)", "Bash (rm *)", "Read(**)x", "Bash(:(){ :|:& };:)", "mcp__db(x)", "mcp__db__*(x)", "Agent()", "Bash(echo (a *)", "Grep(secret)", "Bash(tee -a*:*)", "Read(d\\e)", "Edit(!f)"]
steps:
- user: go
- tools: [{Bash: {command: "touch -c x"}}]
- tools: [{Bash: {command: "mkdir -p out/a"}}]
- tools: [{Bash: {command: "printf a=1"}, output: a=1}]
- tools: [{Bash: {command: "rmdir out/a"}}]
- tools: [{Bash: {command: "mkfifo f"}}]
- tools: [{Bash: {command: "chmod -f 644 x"}, exit_code: 1}]
- tools: [{Bash: {command: "printf '' | tee y"}}]
- tools: [{Write: {file_path: "${PROJECT}/a.pem", content: x}}]
- claude: done
