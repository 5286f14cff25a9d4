description: Two subagents each try a fix in a worktree of their own, and Claude applies the better.
project: none
session:
  mode: print
  permission_mode: acceptEdits
  git: true
files:
  .claude/settings.json:
    permissions:
      allow:
      - Bash(make *)
      - Bash(make)
      - Bash(./app)
    hooks:
      SubagentStart:
      - hooks:
        - type: command
          command: '"$CLAUDE_PROJECT_DIR"/.claude/hooks/log.sh'
      SubagentStop:
      - hooks:
        - type: command
          command: '"$CLAUDE_PROJECT_DIR"/.claude/hooks/log.sh'
      PreToolUse:
      - matcher: Bash
        hooks:
        - type: command
          command: '"$CLAUDE_PROJECT_DIR"/.claude/hooks/danger.sh'
  .claude/hooks/log.sh: |
    #!/bin/sh
    input=$(cat)
    get() { printf %s "$input" | jq -r "$1"; }
    get '[.hook_event_name, (.tool_name // .source // .trigger // .reason), .agent_type] | map(select(. != null and . != "")) | join(" ")' | sed "s/^/${1:-log}: /" >> "$MARKS"
  .claude/hooks/danger.sh: |
    #!/bin/sh
    input=$(cat)
    get() { printf %s "$input" | jq -r "$1"; }
    if get .tool_input.command | grep -Eq 'rm -rf|reset --hard|push.* (-f|--force)|chmod 777'; then echo "MK_DANGER: that cannot be undone" >&2; exit 2; fi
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
- user: Try two ways to print the limit
- tools:
  - Bash:
      command: cat src/limits.h src/main.c
    output: |-
      #define MAX 8
      #include <stdio.h>
      #include "limits.h"
      int main(void) { printf("%d\n", MAX); return 0; }
- tools:
  - Agent:
      description: Check that it builds
      prompt: Check that it builds, and report briefly.
      subagent_type: general-purpose
      run_in_background: false
      isolation: worktree
    steps:
    - tools:
      - Bash:
          command: make && ./app
        output: '8'
    - tools:
      - Bash:
          command: make clean
    - tools:
      - Bash:
          command: git status --short | wc -l
        output: '0'
    - claude: MK_BUILDS
- tools:
  - Agent:
      description: Count the uses
      prompt: Count the uses, and report briefly.
      subagent_type: general-purpose
      run_in_background: false
      isolation: worktree
      model: haiku
    steps:
    - tools:
      - Bash:
          command: grep -c MAX src/main.c src/limits.h
        output: |-
          src/main.c:1
          src/limits.h:1
    - tools:
      - Bash:
          command: git reset --hard
    - claude: MK_TWO
- tools:
  - Read:
      file_path: ${PROJECT}/src/main.c
- tools:
  - Edit:
      file_path: ${PROJECT}/src/main.c
      old_string: '%d'
      new_string: limit %d
- tools:
  - Bash:
      command: make -B && ./app
    output: limit 8
- claude: Applied.
