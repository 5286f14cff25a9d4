description: A host answers the prompts while Claude adds a config option.
project: none
session:
  mode: print
  permission_mode: default
  git: true
  permission_host: true
files:
  .claude/settings.json:
    permissions:
      deny:
      - Edit(go.mod)
    hooks:
      PreToolUse:
      - matcher: AskUserQuestion
        hooks:
        - type: command
          command: '"$CLAUDE_PROJECT_DIR"/.claude/hooks/log.sh'
      PermissionRequest:
      - matcher: Edit|Write
        hooks:
        - type: command
          command: '"$CLAUDE_PROJECT_DIR"/.claude/hooks/warn.sh'
      PostToolUse:
      - hooks:
        - type: command
          command: '"$CLAUDE_PROJECT_DIR"/.claude/hooks/log.sh'
  .claude/hooks/log.sh: |
    #!/bin/sh
    input=$(cat)
    get() { printf %s "$input" | jq -r "$1"; }
    get '[.hook_event_name, (.tool_name // .source // .trigger // .reason), .agent_type] | map(select(. != null and . != "")) | join(" ")' | sed "s/^/${1:-log}: /" >> "$MARKS"
  .claude/hooks/warn.sh: |
    #!/bin/sh
    input=$(cat)
    get() { printf %s "$input" | jq -r "$1"; }
    echo '{"systemMessage": "MK_HEADS_UP"}'
  go.mod: |
    module example.com/queue

    go 1.22
  cmd/server/main.go: "package main\n\nfunc main() {\n\trun(8080)\n}\n"
  internal/store/store.go: "package store\n\n// Get returns a job.\nfunc Get(id int) error {\n\tpanic(\"unimplemented\")\n\
    }\n"
  internal/store/store_test.go: |
    package store
  internal/generated/api.go: |
    package generated
  Makefile: "test:\n\t@echo ok\nfmt:\n\t@echo formatted\n"
  README.md: |
    # Queue
steps:
- user: Add a config file
- tools:
  - Bash:
      command: ls -1 cmd internal
    output: |-
      cmd:
      server

      internal:
      generated
      store
- tools:
  - Bash:
      command: grep -rn 8080 . --include="*.go" --include="*.md"
    output: "cmd/server/main.go:4:\trun(8080)"
- tools:
  - Write:
      file_path: ${PROJECT}/config/default.toml
      content: |
        port = 8080
- tools:
  - Write:
      file_path: ${PROJECT}/config/prod.toml
      content: |
        port = 80
    answer: deny
- tools:
  - Read:
      file_path: ${PROJECT}/go.mod
- tools:
  - Edit:
      file_path: ${PROJECT}/go.mod
      old_string: '1.22'
      new_string: '1.23'
- tools:
  - Bash:
      command: make test
    answer: always
    output: ok
- tools:
  - Bash:
      command: make test && make fmt
    answer: always
    output: |-
      ok
      formatted
- tools:
  - Bash:
      command: make fmt
    output: formatted
- tools:
  - Bash:
      command: cp config/default.toml config/dev.toml
    answer: always
    writes:
      config/dev.toml: |
        port = 8080
- tools:
  - Bash:
      command: cp config/default.toml config/test.toml
    writes:
      config/test.toml: |
        port = 8080
- tools:
  - Bash:
      command: echo "See config/." >> README.md
    writes:
      README.md: |
        # Queue
        See config/.
- claude: Added.
