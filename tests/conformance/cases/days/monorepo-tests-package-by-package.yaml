description: Claude moves between packages, and nested instructions and path rules load as it reads.
project: none
session:
  mode: print
  permission_mode: acceptEdits
  git: true
files:
  .claude/settings.json:
    permissions:
      allow:
      - Bash(npm test:*)
      - Bash(npm run:*)
    hooks:
      CwdChanged:
      - hooks:
        - type: command
          command: '"$CLAUDE_PROJECT_DIR"/.claude/hooks/log.sh'
      InstructionsLoaded:
      - hooks:
        - type: command
          command: '"$CLAUDE_PROJECT_DIR"/.claude/hooks/log.sh'
      PostToolUse:
      - matcher: Bash
        hooks:
        - type: command
          command: '"$CLAUDE_PROJECT_DIR"/.claude/hooks/where.sh'
      PreToolUse:
      - matcher: Edit|Write
        hooks:
        - type: command
          command: '"$CLAUDE_PROJECT_DIR"/.claude/hooks/deny.sh'
          if: Edit(packages/generated/**)
  .claude/rules/react.md: |
    ---
    paths:
    - '**/*.tsx'
    ---
    MK_REACT_RULES: use function components.
  .claude/hooks/log.sh: |
    #!/bin/sh
    input=$(cat)
    get() { printf %s "$input" | jq -r "$1"; }
    get '[.hook_event_name, (.tool_name // .source // .trigger // .reason), .agent_type] | map(select(. != null and . != "")) | join(" ")' | sed "s/^/${1:-log}: /" >> "$MARKS"
  .claude/hooks/where.sh: |
    #!/bin/sh
    input=$(cat)
    get() { printf %s "$input" | jq -r "$1"; }
    echo "$(get .hook_event_name) in $(basename "$(get .cwd)")" >> "$MARKS"
  .claude/hooks/deny.sh: |
    #!/bin/sh
    input=$(cat)
    get() { printf %s "$input" | jq -r "$1"; }
    echo '{"hookSpecificOutput": {"hookEventName": "PreToolUse", "permissionDecision": "deny", "permissionDecisionReason": "MK_NOT_HERE: the policy forbids this"}}'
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
steps:
- user: Make the port configurable and check every package
- tools:
  - Bash:
      command: find . -name package.json -not -path "*/node_modules/*" | sort
    output: |-
      ./apps/api/package.json
      ./apps/web/package.json
      ./packages/ui/package.json
- tools:
  - Bash:
      command: cd apps/api && npm test --silent
    output: api ok
- tools:
  - Read:
      file_path: ${PROJECT}/apps/api/src/server.js
- tools:
  - Edit:
      file_path: ${PROJECT}/apps/api/src/server.js
      old_string: '3000'
      new_string: process.env.PORT ?? 3000
- tools:
  - Bash:
      command: cd ../web && npm test --silent 2>&1 | tail -5
    output: web ok
- tools:
  - Read:
      file_path: ${PROJECT}/apps/web/src/App.tsx
- tools:
  - Bash:
      command: cd ${PROJECT} && git status --short
- tools:
  - Read:
      file_path: ${PROJECT}/packages/generated/types.ts
- tools:
  - Edit:
      file_path: ${PROJECT}/packages/generated/types.ts
      old_string: string
      new_string: number
- tools:
  - Bash:
      command: for d in apps/*/; do (cd "$d" && npm test --silent); done
- tools:
  - Bash:
      command: npm --prefix apps/api test --silent
- claude: Done.
