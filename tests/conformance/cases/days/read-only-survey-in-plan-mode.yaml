description: A survey in plan mode reads freely, asks a planner, and is kept from changing anything.
project: none
session:
  mode: print
  permission_mode: plan
  git: true
files:
  .claude/settings.json:
    permissions:
      allow:
      - Bash(npm test *)
    hooks:
      PreToolUse:
      - hooks:
        - type: command
          command: '"$CLAUDE_PROJECT_DIR"/.claude/hooks/log.sh'
      SubagentStop:
      - hooks:
        - type: command
          command: '"$CLAUDE_PROJECT_DIR"/.claude/hooks/log.sh'
  .claude/hooks/log.sh: |
    #!/bin/sh
    input=$(cat)
    get() { printf %s "$input" | jq -r "$1"; }
    get '[.hook_event_name, (.tool_name // .source // .trigger // .reason), .agent_type] | map(select(. != null and . != "")) | join(" ")' | sed "s/^/${1:-log}: /" >> "$MARKS"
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
- user: Plan a shared config package
- tools:
  - Bash:
      command: git ls-files apps packages | head -50
    output: |-
      apps/api/CLAUDE.md
      apps/api/package.json
      apps/api/src/server.js
      apps/web/package.json
      apps/web/src/App.tsx
      packages/generated/types.ts
      packages/ui/Button.tsx
      packages/ui/package.json
- tools:
  - Bash:
      command: cat apps/*/package.json | jq -r .name
    output: |-
      api
      web
- tools:
  - Bash:
      command: find apps -type f \( -name "*.js" -o -name "*.tsx" \) -exec wc -l {} + | sort -n
    output: |2-
       1 apps/api/src/server.js
       1 apps/web/src/App.tsx
       2 total
- tools:
  - Read:
      file_path: ${PROJECT}/apps/api/src/server.js
  - Read:
      file_path: ${PROJECT}/packages/ui/Button.tsx
- tools:
  - Agent:
      description: Design the package
      prompt: Design the package, and report briefly.
      subagent_type: Plan
      run_in_background: false
    steps:
    - tools:
      - Bash:
          command: ls -R packages
        output: |-
          packages:
          generated
          ui

          packages/generated:
          types.ts

          packages/ui:
          Button.tsx
          package.json
    - tools:
      - Bash:
          command: git log --format=%s -- packages | head
        output: start
    - claude: MK_PLAN three steps
- tools:
  - Bash:
      command: cd apps/api && npm test --silent; cd ../..
    output: api ok
- tools:
  - Bash:
      command: mkdir -p packages/config
- tools:
  - Write:
      file_path: ${PROJECT}/packages/config/index.js
      content: |
        exports.port = 3000;
- tools:
  - Bash:
      command: which node && echo "$SHELL"
    output: |-
      /usr/bin/node
      /bin/bash
- claude: Here is the plan.
