description: An SDK host answers prompts while a package is scaffolded, and some answers are for always.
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
      - Bash(rm -rf *)
    hooks:
      PermissionRequest:
      - hooks:
        - type: command
          command: '"$CLAUDE_PROJECT_DIR"/.claude/hooks/log.sh'
      PostToolUse:
      - matcher: Write
        hooks:
        - type: command
          command: '"$CLAUDE_PROJECT_DIR"/.claude/hooks/trim.sh'
  .claude/hooks/log.sh: |
    #!/bin/sh
    input=$(cat)
    get() { printf %s "$input" | jq -r "$1"; }
    get '[.hook_event_name, (.tool_name // .source // .trigger // .reason), .agent_type] | map(select(. != null and . != "")) | join(" ")' | sed "s/^/${1:-log}: /" >> "$MARKS"
  .claude/hooks/trim.sh: |
    #!/bin/sh
    input=$(cat)
    get() { printf %s "$input" | jq -r "$1"; }
    file=$(get .tool_input.file_path)
    if grep -q ' $' "$file"; then sed -i 's/ *$//' "$file"; echo "trimmed $(basename "$file")" >> "$MARKS"; fi
  README.md: |
    # Web

    Run `npm test`.
  .gitignore: |
    node_modules/
    dist/
    .env
  .env: |
    API_URL=http://localhost:3000
  package.json: |
    {
      "name": "web",
      "version": "2.0.1",
      "scripts": {"test": "node test/run.js", "lint": "node --check src/api.js", "build": "mkdir -p dist && cp src/*.js dist/"}
    }
  package-lock.json: |
    {"lockfileVersion": 3}
  src/api.js: |
    const { slug } = require("./util");
    exports.getUser = (name) => `/users/${slug(name)}`;
  src/util.js: |
    exports.slug = (text) => text.toLowerCase();
  test/run.js: |
    const { getUser } = require("../src/api");
    if (getUser("Al") !== "/users/al") { console.log("1 failing"); process.exit(1); }
    console.log("1 passing");
steps:
- user: Scaffold a cli package
- tools:
  - Bash:
      command: mkdir -p cli/bin cli/test
    answer: always
- tools:
  - Write:
      file_path: ${PROJECT}/cli/bin/run.js
      content: |
        #!/usr/bin/env node
        console.log("hi");
    answer: always
- tools:
  - Write:
      file_path: ${PROJECT}/cli/package.json
      content: |
        {"name": "cli"}
- tools:
  - Bash:
      command: chmod +x cli/bin/run.js && ./cli/bin/run.js
    output: hi
- tools:
  - Bash:
      command: npm run lint --silent
    answer: always
- tools:
  - Bash:
      command: npm run lint --silent 2>&1 | tail -3
- tools:
  - Bash:
      command: npm run build --silent
- tools:
  - Bash:
      command: npm install commander
    answer: deny
- tools:
  - Bash:
      command: touch cli/test/.gitkeep
    writes:
      cli/test/.gitkeep: ''
- tools:
  - Bash:
      command: rm -rf dist
- tools:
  - Bash:
      command: git add cli && git status --short cli
    answer: always
    output: |-
      A  cli/bin/run.js
      A  cli/package.json
      A  cli/test/.gitkeep
- tools:
  - Bash:
      command: git add -A
- claude: Scaffolded.
