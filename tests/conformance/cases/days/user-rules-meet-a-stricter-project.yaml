description: The user allows much, the project asks about some of it, and a default mode comes from the settings.
project: none
session:
  mode: print
  git: true
files:
  .claude/settings.json:
    permissions:
      ask:
      - Bash(npm install*)
      - Bash(npx *)
      - Edit(package.json)
      deny:
      - Bash(git push:*)
      - Read(.env)
      defaultMode: acceptEdits
    hooks:
      PreToolUse:
      - matcher: Bash
        hooks:
        - type: command
          command: '"$CLAUDE_PROJECT_DIR"/.claude/hooks/seen.sh npx'
          if: Bash(npx *)
  ~/.claude/settings.json:
    permissions:
      allow:
      - Bash(npm:*)
      - Bash(npx:*)
      - Bash(git:*)
      - Bash(node:*)
    hooks:
      PostToolUse:
      - matcher: Bash
        hooks:
        - type: command
          command: '"$HOME"/.claude/hooks/log.sh user'
  ~/.claude/CLAUDE.md: |
    MK_USER_MEMORY: be brief.
  .claude/hooks/seen.sh: |
    #!/bin/sh
    input=$(cat)
    get() { printf %s "$input" | jq -r "$1"; }
    echo "$1: $(get '.tool_input.command // .tool_input.file_path // .tool_name' | head -1)" >> "$MARKS"
  ~/.claude/hooks/log.sh: |
    #!/bin/sh
    input=$(cat)
    get() { printf %s "$input" | jq -r "$1"; }
    get '[.hook_event_name, (.tool_name // .source // .trigger // .reason), .agent_type] | map(select(. != null and . != "")) | join(" ")' | sed "s/^/${1:-log}: /" >> "$MARKS"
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
- user: Add a format script
- tools:
  - Read:
      file_path: ${PROJECT}/package.json
- tools:
  - Edit:
      file_path: ${PROJECT}/package.json
      old_string: '"test"'
      new_string: '"format": "prettier -w .", "test"'
- tools:
  - Bash:
      command: npm pkg set scripts.format="echo formatted"
    writes:
      package.json: |
        {
          "name": "web",
          "version": "2.0.1",
          "scripts": {
            "test": "node test/run.js",
            "lint": "node --check src/api.js",
            "build": "mkdir -p dist && cp src/*.js dist/",
            "format": "echo formatted"
          }
        }
- tools:
  - Bash:
      command: npm run format --silent
    output: formatted
- tools:
  - Bash:
      command: npx prettier --check src
- tools:
  - Bash:
      command: npm install --no-audit
- tools:
  - Write:
      file_path: ${PROJECT}/.prettierrc
      content: |
        {}
- tools:
  - Bash:
      command: node --version >/dev/null && npm test --silent
    output: 1 passing
- tools:
  - Bash:
      command: git add -A; git commit -qm "Add a format script"; git push
- tools:
  - Bash:
      command: grep API_URL .env
- tools:
  - Bash:
      command: git status --short -- package.json .prettierrc
    output: |2-
       M package.json
      ?? .prettierrc
- claude: Added.
