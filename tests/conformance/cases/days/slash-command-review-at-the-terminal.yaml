description: A custom command reviews a change, a person edits a file meanwhile, and the session is resumed.
project: none
session:
  permission_mode: acceptEdits
  git: true
files:
  .claude/settings.json:
    permissions:
      allow:
      - Bash(make *)
      - Bash(make)
    hooks:
      UserPromptExpansion:
      - hooks:
        - type: command
          command: '"$CLAUDE_PROJECT_DIR"/.claude/hooks/note.sh'
      PostToolUse:
      - matcher: Edit
        hooks:
        - type: command
          command: '"$CLAUDE_PROJECT_DIR"/.claude/hooks/log.sh'
      SessionStart:
      - matcher: resume
        hooks:
        - type: command
          command: '"$CLAUDE_PROJECT_DIR"/.claude/hooks/brief.sh'
      PreToolUse:
      - matcher: Bash
        hooks:
        - type: command
          command: '"$CLAUDE_PROJECT_DIR"/.claude/hooks/seen.sh make'
          if: Bash(make*)
  .claude/commands/check.md: |
    ---
    description: Checks a file.
    allowed-tools: Bash(gcc:*)
    argument-hint: FILE
    ---
    MK_CHECK $ARGUMENTS for warnings.
  .claude/hooks/note.sh: |
    #!/bin/sh
    input=$(cat)
    get() { printf %s "$input" | jq -r "$1"; }
    get '{hookSpecificOutput: {hookEventName: .hook_event_name, additionalContext: "MK_NOTE: follow the house style"}}'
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
  .claude/hooks/seen.sh: |
    #!/bin/sh
    input=$(cat)
    get() { printf %s "$input" | jq -r "$1"; }
    echo "$1: $(get '.tool_input.command // .tool_input.file_path // .tool_name' | head -1)" >> "$MARKS"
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
- user: /check src/main.c
- tools:
  - Read:
      file_path: ${PROJECT}/src/main.c
- tools:
  - Read:
      file_path: ${PROJECT}/src/limits.h
- tools:
  - Bash:
      command: gcc -Wall -Wextra -fsyntax-only src/main.c && echo clean
    output: clean
- tools:
  - Bash:
      command: grep -n "define" src/*.h
    output: 1:#define MAX 8
- claude: It is clean.
- write:
    src/limits.h: |
      #define MAX 8
      #define MIN 0
- user: I added MIN. Raise MAX
- tools:
  - Edit:
      file_path: ${PROJECT}/src/limits.h
      old_string: MAX 8
      new_string: MAX 9
- tools:
  - Bash:
      command: make && ./app
    output: '9'
- claude: Raised.
- restart: resume
- user: Clean up
- tools:
  - Bash:
      command: make clean
- tools:
  - Bash:
      command: ls -A src
    output: |-
      limits.h
      main.c
- tools:
  - Read:
      file_path: ${PROJECT}/Makefile
- tools:
  - Bash:
      command: git diff --name-status
    output: "M\tsrc/limits.h"
- claude: Clean.
