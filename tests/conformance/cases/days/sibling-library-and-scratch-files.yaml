description: Claude works across the project, an added folder and /tmp, and reads outside them.
project: none
session:
  mode: print
  permission_mode: acceptEdits
  git: true
  start_in: app
files:
  .claude/settings.json:
    hooks:
      SessionStart:
      - hooks:
        - type: command
          command: '"$CLAUDE_PROJECT_DIR"/.claude/hooks/brief.sh'
  app/.claude/settings.json:
    permissions:
      allow:
      - Bash(node test/run.js)
      additionalDirectories:
      - ../lib
    hooks:
      PreToolUse:
      - matcher: Bash
        hooks:
        - type: command
          command: '"$CLAUDE_PROJECT_DIR"/.claude/hooks/where.sh'
      PostToolUse:
      - matcher: Edit|Write
        hooks:
        - type: command
          command: '"$CLAUDE_PROJECT_DIR"/.claude/hooks/log.sh'
  app/.claude/hooks/where.sh: |
    #!/bin/sh
    input=$(cat)
    get() { printf %s "$input" | jq -r "$1"; }
    echo "$(get .hook_event_name) in $(basename "$(get .cwd)")" >> "$MARKS"
  app/.claude/hooks/log.sh: |
    #!/bin/sh
    input=$(cat)
    get() { printf %s "$input" | jq -r "$1"; }
    get '[.hook_event_name, (.tool_name // .source // .trigger // .reason), .agent_type] | map(select(. != null and . != "")) | join(" ")' | sed "s/^/${1:-log}: /" >> "$MARKS"
  .claude/hooks/brief.sh: |
    #!/bin/sh
    input=$(cat)
    get() { printf %s "$input" | jq -r "$1"; }
    echo "MK_BRIEF_$(get '.source | ascii_upcase'): run the tests before you commit"
  .claude/hooks/where.sh: |
    #!/bin/sh
    input=$(cat)
    get() { printf %s "$input" | jq -r "$1"; }
    echo "$(get .hook_event_name) in $(basename "$(get .cwd)")" >> "$MARKS"
  .claude/hooks/log.sh: |
    #!/bin/sh
    input=$(cat)
    get() { printf %s "$input" | jq -r "$1"; }
    get '[.hook_event_name, (.tool_name // .source // .trigger // .reason), .agent_type] | map(select(. != null and . != "")) | join(" ")' | sed "s/^/${1:-log}: /" >> "$MARKS"
  app/README.md: |
    # Web

    Run `npm test`.
  app/.gitignore: |
    node_modules/
    dist/
    .env
  app/.env: |
    API_URL=http://localhost:3000
  app/package.json: |
    {
      "name": "web",
      "version": "2.0.1",
      "scripts": {"test": "node test/run.js", "lint": "node --check src/api.js", "build": "mkdir -p dist && cp src/*.js dist/"}
    }
  app/package-lock.json: |
    {"lockfileVersion": 3}
  app/src/api.js: |
    const { slug } = require("./util");
    exports.getUser = (name) => `/users/${slug(name)}`;
  app/src/util.js: |
    exports.slug = (text) => text.toLowerCase();
  app/test/run.js: |
    const { getUser } = require("../src/api");
    if (getUser("Al") !== "/users/al") { console.log("1 failing"); process.exit(1); }
    console.log("1 passing");
  lib/index.js: |
    exports.version = 1;
  notes/todo.txt: |
    upgrade lib
steps:
- user: Upgrade to the new library
- tools:
  - Bash:
      command: ls ../lib && cat ../lib/index.js
    output: |-
      index.js
      exports.version = 1;
- tools:
  - Read:
      file_path: ${PROJECT}/lib/index.js
- tools:
  - Edit:
      file_path: ${PROJECT}/lib/index.js
      old_string: '1'
      new_string: '2'
- tools:
  - Bash:
      command: cat ../notes/todo.txt
- tools:
  - Read:
      file_path: ${PROJECT}/notes/todo.txt
- tools:
  - Bash:
      command: cp ../lib/index.js src/vendor.js
- tools:
  - Bash:
      command: cp src/api.js /tmp/api.backup.js
- tools:
  - Bash:
      command: cd ../lib && ls
    output: index.js
- tools:
  - Bash:
      command: pwd
    output: ${PROJECT}/lib
- tools:
  - Bash:
      command: cd ${PROJECT}/app && node test/run.js
    output: 1 passing
- tools:
  - Bash:
      command: cat ~/.npmrc 2>/dev/null || echo "no npmrc"
- tools:
  - Write:
      file_path: ${PROJECT}/app/src/index.js
      content: |
        module.exports = require("./api");
- claude: Upgraded.
