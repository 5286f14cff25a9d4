description: A release skill bumps the version, writes notes and tags, while publishing is denied.
project: none
session:
  mode: print
  permission_mode: acceptEdits
  git: true
  env:
    GIT_AUTHOR_NAME: Dev
    GIT_AUTHOR_EMAIL: dev@example.com
    GIT_COMMITTER_NAME: Dev
    GIT_COMMITTER_EMAIL: dev@example.com
files:
  .claude/settings.json:
    permissions:
      allow:
      - Bash(npm version *)
      - Bash(npm run build*)
      deny:
      - Bash(npm publish:*)
    hooks:
      PreToolUse:
      - matcher: Bash
        hooks:
        - type: command
          command: '"$CLAUDE_PROJECT_DIR"/.claude/hooks/ask.sh'
          if: Bash(git tag *)
      PostToolUse:
      - matcher: Bash
        hooks:
        - type: command
          command: '"$CLAUDE_PROJECT_DIR"/.claude/hooks/seen.sh npm'
          if: Bash(npm *)
  .claude/skills/ship/SKILL.md: |
    ---
    name: ship
    description: Releases.
    disable-model-invocation: true
    allowed-tools:
    - Bash(git add *)
    - Bash(git commit *)
    hooks:
      PostToolUse:
      - matcher: Bash
        hooks:
        - type: command
          command: '"$CLAUDE_PROJECT_DIR"/.claude/hooks/log.sh ship'
    ---
    MK_SHIP a $ARGUMENTS release.
  .claude/hooks/ask.sh: |
    #!/bin/sh
    input=$(cat)
    get() { printf %s "$input" | jq -r "$1"; }
    echo '{"hookSpecificOutput": {"hookEventName": "PreToolUse", "permissionDecision": "ask", "permissionDecisionReason": "MK_CONFIRM: a person should see this"}}'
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
steps:
- user: /ship minor
- tools:
  - Bash:
      command: jq -r .version package.json
    output: 2.0.1
- tools:
  - Bash:
      command: npm version minor --no-git-tag-version
    output: v2.1.0
- tools:
  - Bash:
      command: VERSION=$(node -p "require('./package.json').version") && echo "v$VERSION"
- tools:
  - Bash:
      command: git log --pretty="- %s" > RELEASE.md
- tools:
  - Read:
      file_path: ${PROJECT}/RELEASE.md
- tools:
  - Edit:
      file_path: ${PROJECT}/RELEASE.md
      old_string: '- start'
      new_string: |-
        # 2.1.0

        - start
- tools:
  - Bash:
      command: npm run build --silent && ls dist
    output: |-
      api.js
      util.js
- tools:
  - Bash:
      command: 'git add -A && git commit -q -m "chore: release 2.1.0"'
- tools:
  - Bash:
      command: git tag v2.1.0
- tools:
  - Bash:
      command: npm publish --dry-run 2>&1 | tail
- claude: Ready to tag.
