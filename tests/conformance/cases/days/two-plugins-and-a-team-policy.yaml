description: A guard plugin and a formatter plugin act beside project and local hooks on one change.
project: none
session:
  mode: print
  permission_mode: acceptEdits
  git: true
  plugins:
  - plugins/guard
  - plugins/format
files:
  .claude/settings.json:
    permissions:
      allow:
      - Bash(make *)
    hooks:
      PreToolUse:
      - matcher: Bash
        hooks:
        - type: command
          command: '"$CLAUDE_PROJECT_DIR"/.claude/hooks/log.sh project'
      PostToolUse:
      - matcher: Write|Edit
        hooks:
        - type: command
          command: '"$CLAUDE_PROJECT_DIR"/.claude/hooks/note.sh'
  plugins/guard/.claude-plugin/plugin.json:
    name: guard
    version: 1.0.0
  plugins/guard/hooks/hooks.json:
    hooks:
      PreToolUse:
      - matcher: Bash
        hooks:
        - type: command
          command: '"${CLAUDE_PLUGIN_ROOT}"/scripts/danger.sh'
      - matcher: Write|Edit
        hooks:
        - type: command
          command: '"${CLAUDE_PLUGIN_ROOT}"/scripts/protect.sh'
  plugins/guard/scripts/danger.sh: |
    #!/bin/sh
    input=$(cat)
    get() { printf %s "$input" | jq -r "$1"; }
    if get .tool_input.command | grep -Eq 'rm -rf|reset --hard|push.* (-f|--force)|chmod 777'; then echo "MK_DANGER: that cannot be undone" >&2; exit 2; fi
  plugins/guard/scripts/protect.sh: |
    #!/bin/sh
    input=$(cat)
    get() { printf %s "$input" | jq -r "$1"; }
    case "$(get .tool_input.file_path)" in *.env|*lock.json|*/migrations/001*|*/generated/*) echo "MK_PROTECTED: do not change that file" >&2; exit 2 ;; esac
  plugins/format/.claude-plugin/plugin.json:
    name: format
    version: 1.0.0
  plugins/format/hooks/hooks.json:
    hooks:
      PostToolUse:
      - matcher: Write|Edit
        hooks:
        - type: command
          command: '"${CLAUDE_PLUGIN_ROOT}"/scripts/trim.sh'
      Stop:
      - hooks:
        - type: command
          command: '"${CLAUDE_PLUGIN_ROOT}"/scripts/warn.sh'
  plugins/format/scripts/trim.sh: |
    #!/bin/sh
    input=$(cat)
    get() { printf %s "$input" | jq -r "$1"; }
    file=$(get .tool_input.file_path)
    if grep -q ' $' "$file"; then sed -i 's/ *$//' "$file"; echo "trimmed $(basename "$file")" >> "$MARKS"; fi
  plugins/format/scripts/warn.sh: |
    #!/bin/sh
    input=$(cat)
    get() { printf %s "$input" | jq -r "$1"; }
    echo '{"systemMessage": "MK_HEADS_UP"}'
  .claude/settings.local.json:
    hooks:
      PreToolUse:
      - matcher: Bash
        hooks:
        - type: command
          command: '"$CLAUDE_PROJECT_DIR"/.claude/hooks/log.sh project'
      SessionEnd:
      - hooks:
        - type: command
          command: '"$CLAUDE_PROJECT_DIR"/.claude/hooks/log.sh'
  .claude/hooks/log.sh: |
    #!/bin/sh
    input=$(cat)
    get() { printf %s "$input" | jq -r "$1"; }
    get '[.hook_event_name, (.tool_name // .source // .trigger // .reason), .agent_type] | map(select(. != null and . != "")) | join(" ")' | sed "s/^/${1:-log}: /" >> "$MARKS"
  .claude/hooks/note.sh: |
    #!/bin/sh
    input=$(cat)
    get() { printf %s "$input" | jq -r "$1"; }
    get '{hookSpecificOutput: {hookEventName: .hook_event_name, additionalContext: "MK_NOTE: follow the house style"}}'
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
- user: Make the port a constant
- tools:
  - Bash:
      command: sed -n 1,20p cmd/server/main.go
    output: "package main\n\nfunc main() {\n\trun(8080)\n}"
- tools:
  - Edit:
      file_path: ${PROJECT}/cmd/server/main.go
      old_string: '8080'
      new_string: port
- tools:
  - Read:
      file_path: ${PROJECT}/cmd/server/main.go
- tools:
  - Edit:
      file_path: ${PROJECT}/cmd/server/main.go
      old_string: func main
      new_string: "const port = 8080 \n\nfunc main"
- tools:
  - Edit:
      file_path: ${PROJECT}/cmd/server/main.go
      old_string: run(8080)
      new_string: run(port)
- tools:
  - Write:
      file_path: ${PROJECT}/.env
      content: |
        PORT=8080
- tools:
  - Bash:
      command: make -C . test
    output: |-
      make: Entering directory '${PROJECT}'
      ok
      make: Leaving directory '${PROJECT}'
- tools:
  - Bash:
      command: rm -rf bin/ && make test
- tools:
  - Bash:
      command: chmod 777 cmd
- tools:
  - Bash:
      command: git diff -U0 | grep -c "^[-+]"
- claude: Done.
