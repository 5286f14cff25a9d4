description: A nightly job in dontAsk mode writes a report within a narrow allow list.
project: none
session:
  mode: print
  permission_mode: dontAsk
  git: true
files:
  .claude/settings.json:
    permissions:
      allow:
      - Read
      - Edit(reports/**)
      - Bash(node *)
      - Bash(npm ls *)
      - Bash(mkdir -p reports)
    hooks:
      SessionStart:
      - hooks:
        - type: command
          command: '"$CLAUDE_PROJECT_DIR"/.claude/hooks/env.sh'
      PermissionDenied:
      - hooks:
        - type: command
          command: '"$CLAUDE_PROJECT_DIR"/.claude/hooks/log.sh'
      PostToolBatch:
      - hooks:
        - type: command
          command: '"$CLAUDE_PROJECT_DIR"/.claude/hooks/log.sh'
      SessionEnd:
      - hooks:
        - type: command
          command: '"$CLAUDE_PROJECT_DIR"/.claude/hooks/log.sh'
  .claude/hooks/env.sh: |
    #!/bin/sh
    input=$(cat)
    get() { printf %s "$input" | jq -r "$1"; }
    echo 'export APP_ENV=test' >> "$CLAUDE_ENV_FILE"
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
steps:
- user: Write the dependency report
- tools:
  - Read:
      file_path: ${PROJECT}/package.json
  - Read:
      file_path: ${PROJECT}/package-lock.json
- tools:
  - Bash:
      command: node -e "console.log(require('./package.json').version)"
    output: 2.0.1
- tools:
  - Bash:
      command: npm outdated --json || true
- tools:
  - Bash:
      command: mkdir -p reports
- tools:
  - Bash:
      command: |-
        cat > reports/deps.md <<'EOF'
        # Dependencies

        None.
        EOF
    writes:
      reports/deps.md: |
        # Dependencies

        None.
- tools:
  - Write:
      file_path: ${PROJECT}/reports/summary.json
      content: |
        {"outdated": 0}
- tools:
  - Write:
      file_path: ${PROJECT}/NOTES.md
      content: |
        No updates.
- tools:
  - Bash:
      command: 'echo "env: $APP_ENV"'
- tools:
  - Bash:
      command: NODE_ENV=test node test/run.js
    output: 1 passing
- tools:
  - Bash:
      command: test -f reports/deps.md && echo present || echo missing
    output: present
- tools:
  - Bash:
      command: git add reports && git commit -qm "Nightly report"
- claude: The report is written.
