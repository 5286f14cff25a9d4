description: A watcher is refused, and a build is run, compared and cleaned.
project: none
session:
  mode: print
  permission_mode: acceptEdits
  git: true
files:
  .claude/settings.json:
    permissions:
      allow:
      - Bash(./scripts/watch.sh*)
      - Bash(npm run *)
    hooks:
      PreToolUse:
      - matcher: Bash
        hooks:
        - type: command
          command: '"$CLAUDE_PROJECT_DIR"/.claude/hooks/seen.sh run'
      Stop:
      - hooks:
        - type: command
          command: '"$CLAUDE_PROJECT_DIR"/.claude/hooks/log.sh'
  .claude/hooks/seen.sh: |
    #!/bin/sh
    input=$(cat)
    get() { printf %s "$input" | jq -r "$1"; }
    echo "$1: $(get '.tool_input.command // .tool_input.file_path // .tool_name' | head -1)" >> "$MARKS"
  .claude/hooks/log.sh: |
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
  scripts/watch.sh: |
    #!/bin/sh
    echo watching
    sleep 40
steps:
- user: Rebuild with a new helper
- tools:
  - Bash:
      command: cat package.json | jq .scripts
    output: |-
      {
        "test": "node test/run.js",
        "lint": "node --check src/api.js",
        "build": "mkdir -p dist && cp src/*.js dist/"
      }
- tools:
  - Bash:
      command: nohup ./scripts/watch.sh > /tmp/watch.log 2>&1 &
- tools:
  - Bash:
      command: npm run build --silent > /tmp/build.log 2>&1; cat /tmp/build.log
- tools:
  - Bash:
      command: sleep 1 && ls dist/ 2>/dev/null | wc -l
    output: '0'
- tools:
  - Write:
      file_path: ${PROJECT}/src/trim.js
      content: |
        exports.trim = (s) => s.trim();
- tools:
  - Bash:
      command: npm run build --silent
- tools:
  - Bash:
      command: ls dist/*.js | xargs -n1 basename
- tools:
  - Bash:
      command: lsof -i :3000 || true
- tools:
  - Bash:
      command: cmp src/trim.js dist/trim.js && echo same
    output: same
- tools:
  - Bash:
      command: rm -r dist
- claude: Built and cleaned.
