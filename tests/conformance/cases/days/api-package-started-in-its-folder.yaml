description: Claude Code starts in one package, with that package's settings, and reaches for the rest.
project: none
session:
  mode: print
  permission_mode: acceptEdits
  git: true
  start_in: apps/api
files:
  .claude/settings.json:
    permissions:
      deny:
      - Bash(git add *)
  CLAUDE.md: |
    MK_ROOT_RULES: keep packages apart.
  apps/api/CLAUDE.md: |
    MK_API_RULES: validate input.
  apps/api/package.json: |
    {"name": "api", "scripts": {"test": "echo api ok"}}
  apps/api/src/server.js: |
    const port = 3000;
  apps/web/package.json: |
    {"name": "web", "scripts": {"test": "echo web ok"}}
  apps/web/src/App.tsx: |
    export const App = () => <h1>Hello</h1>;
  packages/ui/package.json: |
    {"name": "ui"}
  packages/ui/Button.tsx: |
    export const Button = () => <button />;
  packages/generated/types.ts: |
    export type Id = string;
  apps/api/.claude/settings.json:
    permissions:
      allow:
      - Bash(npm test *)
      - Bash(git add *)
    hooks:
      SessionStart:
      - hooks:
        - type: command
          command: '"$CLAUDE_PROJECT_DIR"/.claude/hooks/where.sh'
      PreToolUse:
      - matcher: Bash
        hooks:
        - type: command
          command: '"$CLAUDE_PROJECT_DIR"/.claude/hooks/where.sh'
      InstructionsLoaded:
      - hooks:
        - type: command
          command: '"$CLAUDE_PROJECT_DIR"/.claude/hooks/log.sh'
  apps/api/.claude/hooks/where.sh: |
    #!/bin/sh
    input=$(cat)
    get() { printf %s "$input" | jq -r "$1"; }
    echo "$(get .hook_event_name) in $(basename "$(get .cwd)")" >> "$MARKS"
  apps/api/.claude/hooks/log.sh: |
    #!/bin/sh
    input=$(cat)
    get() { printf %s "$input" | jq -r "$1"; }
    get '[.hook_event_name, (.tool_name // .source // .trigger // .reason), .agent_type] | map(select(. != null and . != "")) | join(" ")' | sed "s/^/${1:-log}: /" >> "$MARKS"
steps:
- user: Add a health route
- tools:
  - Bash:
      command: pwd; ls
    output: |-
      ${PROJECT}/apps/api
      CLAUDE.md
      package.json
      src
- tools:
  - Read:
      file_path: ${PROJECT}/apps/api/src/server.js
- tools:
  - Write:
      file_path: ${PROJECT}/apps/api/src/routes/health.js
      content: |
        exports.health = () => "ok";
- tools:
  - Edit:
      file_path: ${PROJECT}/apps/api/src/server.js
      old_string: 3000;
      new_string: |-
        3000;
        require("./routes/health");
- tools:
  - Read:
      file_path: ${PROJECT}/packages/generated/types.ts
- tools:
  - Bash:
      command: ls ../../packages
- tools:
  - Bash:
      command: cd src/routes && cat health.js
    output: exports.health = () => "ok";
- tools:
  - Bash:
      command: cd ../.. && npm test --silent 2>&1 | tail -3
    output: api ok
- tools:
  - Bash:
      command: git add . && git status --short .
    output: |-
      A  src/routes/health.js
      M  src/server.js
- tools:
  - Bash:
      command: cd "$(git rev-parse --show-toplevel)" && ls
- claude: Added.
