description: A background agent audits the code, and a skill that Claude picks forks into a subagent.
project: none
session:
  mode: print
  permission_mode: acceptEdits
  git: true
files:
  .claude/settings.json:
    permissions:
      allow:
      - Skill
      - Bash(npm test *)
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
      - matcher: Skill
        hooks:
        - type: command
          command: '"$CLAUDE_PROJECT_DIR"/.claude/hooks/note.sh'
      PostToolUse:
      - matcher: Agent
        hooks:
        - type: command
          command: '"$CLAUDE_PROJECT_DIR"/.claude/hooks/log.sh'
  .claude/skills/style/SKILL.md: |
    ---
    name: style
    description: The house style.
    ---
    MK_STYLE: use JSDoc.
  .claude/skills/run-tests/SKILL.md: |
    ---
    name: run-tests
    description: Runs the tests.
    context: fork
    ---
    MK_RUN the tests.
  .claude/hooks/log.sh: |
    #!/bin/sh
    input=$(cat)
    get() { printf %s "$input" | jq -r "$1"; }
    get '[.hook_event_name, (.tool_name // .source // .trigger // .reason), .agent_type] | map(select(. != null and . != "")) | join(" ")' | sed "s/^/${1:-log}: /" >> "$MARKS"
  .claude/hooks/note.sh: |
    #!/bin/sh
    input=$(cat)
    get() { printf %s "$input" | jq -r "$1"; }
    get '{hookSpecificOutput: {hookEventName: .hook_event_name, additionalContext: "MK_NOTE: follow the house style"}}'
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
- user: Document the helpers and audit them
- tools:
  - Skill:
      skill: style
- tools:
  - Read:
      file_path: ${PROJECT}/src/util.js
- tools:
  - Edit:
      file_path: ${PROJECT}/src/util.js
      old_string: exports.slug
      new_string: |-
        /** Makes a slug. */
        exports.slug
- tools:
  - Skill:
      skill: run-tests
    steps:
    - tools:
      - Bash:
          command: npm test --silent
        output: 1 passing
    - tools:
      - Bash:
          command: ls test/*.js | wc -l
        output: '1'
    - claude: MK_GREEN
- tools:
  - Agent:
      description: Audit the sources
      prompt: Audit the sources, and report briefly.
      subagent_type: general-purpose
      run_in_background: true
    steps:
    - tools:
      - Bash:
          command: sleep 3; grep -rnE "eval\(|innerHTML" src || true
    - tools:
      - Read:
          file_path: ${PROJECT}/src/api.js
    - tools:
      - Bash:
          command: npm audit --json | head
    - claude: MK_NO_FINDINGS
- claude: The audit is running.
- tools:
  - Bash:
      command: git diff --shortstat
    output: ' 1 file changed, 1 insertion(+)'
- claude: The audit found nothing.
