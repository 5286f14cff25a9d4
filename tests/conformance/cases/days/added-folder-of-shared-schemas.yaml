description: A folder added at the start is edited beside the project, across an automatic compaction.
project: none
session:
  mode: print
  permission_mode: acceptEdits
  git: true
  start_in: svc
  add_dirs:
  - ${PROJECT}/schemas
files:
  .claude/settings.json: {}
  svc/go.mod: |
    module example.com/queue

    go 1.22
  svc/cmd/server/main.go: "package main\n\nfunc main() {\n\trun(8080)\n}\n"
  svc/internal/store/store.go: "package store\n\n// Get returns a job.\nfunc Get(id int) error {\n\tpanic(\"unimplemented\"\
    )\n}\n"
  svc/internal/store/store_test.go: |
    package store
  svc/internal/generated/api.go: |
    package generated
  svc/Makefile: "test:\n\t@echo ok\nfmt:\n\t@echo formatted\n"
  svc/README.md: |
    # Queue
  schemas/job.proto: |
    message Job { int32 id = 1; }
  svc/.claude/settings.json:
    permissions:
      allow:
      - Bash(make:*)
    hooks:
      PreCompact:
      - matcher: auto
        hooks:
        - type: command
          command: '"$CLAUDE_PROJECT_DIR"/.claude/hooks/keep.sh'
      PostToolUse:
      - matcher: Edit|Write
        hooks:
        - type: command
          command: '"$CLAUDE_PROJECT_DIR"/.claude/hooks/seen.sh edit'
      SessionStart:
      - hooks:
        - type: command
          command: '"$CLAUDE_PROJECT_DIR"/.claude/hooks/brief.sh'
  svc/.claude/hooks/keep.sh: |
    #!/bin/sh
    input=$(cat)
    get() { printf %s "$input" | jq -r "$1"; }
    echo "MK_KEEP: keep the list of changed files"
  svc/.claude/hooks/seen.sh: |
    #!/bin/sh
    input=$(cat)
    get() { printf %s "$input" | jq -r "$1"; }
    echo "$1: $(get '.tool_input.command // .tool_input.file_path // .tool_name' | head -1)" >> "$MARKS"
  svc/.claude/hooks/brief.sh: |
    #!/bin/sh
    input=$(cat)
    get() { printf %s "$input" | jq -r "$1"; }
    echo "MK_BRIEF_$(get '.source | ascii_upcase'): run the tests before you commit"
steps:
- user: Add a name to Job
  summary: MK_SUMMARY of the schema
- tools:
  - Bash:
      command: ls ${PROJECT}/schemas
    output: job.proto
- tools:
  - Read:
      file_path: ${PROJECT}/schemas/job.proto
- tools:
  - Edit:
      file_path: ${PROJECT}/schemas/job.proto
      old_string: 1; }
      new_string: 1; string name = 2; }
- tools:
  - Bash:
      command: grep -rn Job ${PROJECT}/schemas ./internal | wc -l
    output: '1'
- claude: Now the code.
  tools:
  - Read:
      file_path: ${PROJECT}/svc/internal/store/store.go
  context_tokens: 975000
- tools:
  - Edit:
      file_path: ${PROJECT}/svc/internal/store/store.go
      old_string: a job.
      new_string: a named job.
- tools:
  - Bash:
      command: cp ${PROJECT}/schemas/job.proto internal/generated/
- tools:
  - Bash:
      command: cd ${PROJECT}/schemas && wc -l *.proto
    output: 1 job.proto
- tools:
  - Bash:
      command: make -s -C ${PROJECT}/svc test
    output: ok
- tools:
  - Bash:
      command: git status --short | grep -c proto
    output: '2'
- claude: Added.
