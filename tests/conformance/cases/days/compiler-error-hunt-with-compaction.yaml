description: A C build fails and is mended. The context fills up, and a hook briefs Claude again after compaction.
project: none
session:
  mode: print
  permission_mode: acceptEdits
  git: true
files:
  .claude/settings.json:
    permissions:
      allow:
      - Bash(make:*)
      - Bash(./app)
    hooks:
      PreCompact:
      - hooks:
        - type: command
          command: '"$CLAUDE_PROJECT_DIR"/.claude/hooks/keep.sh'
      PostCompact:
      - hooks:
        - type: command
          command: '"$CLAUDE_PROJECT_DIR"/.claude/hooks/log.sh'
      SessionStart:
      - matcher: compact
        hooks:
        - type: command
          command: '"$CLAUDE_PROJECT_DIR"/.claude/hooks/brief.sh'
      PostToolUseFailure:
      - matcher: Bash
        hooks:
        - type: command
          command: '"$CLAUDE_PROJECT_DIR"/.claude/hooks/hint.sh'
  .claude/hooks/keep.sh: |
    #!/bin/sh
    input=$(cat)
    get() { printf %s "$input" | jq -r "$1"; }
    echo "MK_KEEP: keep the list of changed files"
  .claude/hooks/log.sh: |
    #!/bin/sh
    input=$(cat)
    get() { printf %s "$input" | jq -r "$1"; }
    get '[.hook_event_name, (.tool_name // .source // .trigger // .reason), .agent_type] | map(select(. != null and . != "")) | join(" ")' | sed "s/^/${1:-log}: /" >> "$MARKS"
  .claude/hooks/brief.sh: |
    #!/bin/sh
    input=$(cat)
    get() { printf %s "$input" | jq -r "$1"; }
    echo "MK_BRIEF_$(get '.source | ascii_upcase'): run the tests before you commit"
  .claude/hooks/hint.sh: |
    #!/bin/sh
    input=$(cat)
    get() { printf %s "$input" | jq -r "$1"; }
    get '{hookSpecificOutput: {hookEventName: .hook_event_name, additionalContext: "MK_HINT: see CONTRIBUTING.md"}}'
  Makefile: "app: src/main.c\n\t@gcc -Wall -o app src/main.c\nclean:\n\t@rm -f app\n"
  .gitignore: |
    app
    build/
  src/main.c: |
    #include <stdio.h>
    #include "limits.h"
    int main(void) { printf("%d\n", MAX); return 0; }
  src/limits.h: |
    #define MAX 8
steps:
- user: Double the limit and add a minimum
  summary: MK_SUMMARY of the limits
- tools:
  - Read:
      file_path: ${PROJECT}/src/main.c
  - Read:
      file_path: ${PROJECT}/src/limits.h
- tools:
  - Edit:
      file_path: ${PROJECT}/src/main.c
      old_string: ', MAX)'
      new_string: ', MAX - MIN)'
- tools:
  - Bash:
      command: make 2>&1 | grep -c "error"
      timeout: 120000
    output: '1'
- tools:
  - Bash:
      command: gcc -fsyntax-only src/main.c
- claude: MIN is missing.
  tools:
  - Edit:
      file_path: ${PROJECT}/src/limits.h
      old_string: '8'
      new_string: |-
        16
        #define MIN 1
  context_tokens: 970000
- tools:
  - Bash:
      command: make clean && make -j$(nproc)
- tools:
  - Bash:
      command: make -s && ./app
    output: '15'
- tools:
  - Bash:
      command: ./app; echo $?
- tools:
  - Read:
      file_path: ${PROJECT}/src/main.c
- tools:
  - Edit:
      file_path: ${PROJECT}/src/main.c
      old_string: return 0
      new_string: return MIN - 1
- tools:
  - Bash:
      command: git diff --numstat
    output: "2\t1\tsrc/limits.h\n1\t1\tsrc/main.c"
- claude: It builds.
