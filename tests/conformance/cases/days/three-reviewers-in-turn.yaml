description: Security, test and docs agents review in turn, each with its own tools and hooks.
project: none
session:
  mode: print
  permission_mode: default
  git: true
files:
  .claude/settings.json:
    permissions:
      allow:
      - Bash(npm test:*)
      deny:
      - Read(**/.env)
      - Agent(docs)
    hooks:
      SubagentStart:
      - matcher: security|tester
        hooks:
        - type: command
          command: '"$CLAUDE_PROJECT_DIR"/.claude/hooks/note.sh'
      SubagentStop:
      - hooks:
        - type: command
          command: '"$CLAUDE_PROJECT_DIR"/.claude/hooks/log.sh'
      PostToolUse:
      - matcher: Agent
        hooks:
        - type: command
          command: '"$CLAUDE_PROJECT_DIR"/.claude/hooks/hint.sh'
  .claude/agents/security.md: |
    ---
    name: security
    description: Security review.
    disallowedTools: Write, Edit
    hooks:
      Stop:
      - hooks:
        - type: command
          command: '"$CLAUDE_PROJECT_DIR"/.claude/hooks/log.sh security'
    ---
    You look for holes.
  .claude/agents/tester.md: |
    ---
    name: tester
    description: Runs tests.
    model: sonnet
    permissionMode: acceptEdits
    ---
    You test.
  .claude/agents/docs.md: |
    ---
    name: docs
    description: Docs review.
    ---
    You read docs.
  .claude/hooks/note.sh: |
    #!/bin/sh
    input=$(cat)
    get() { printf %s "$input" | jq -r "$1"; }
    get '{hookSpecificOutput: {hookEventName: .hook_event_name, additionalContext: "MK_NOTE: follow the house style"}}'
  .claude/hooks/log.sh: |
    #!/bin/sh
    input=$(cat)
    get() { printf %s "$input" | jq -r "$1"; }
    get '[.hook_event_name, (.tool_name // .source // .trigger // .reason), .agent_type] | map(select(. != null and . != "")) | join(" ")' | sed "s/^/${1:-log}: /" >> "$MARKS"
  .claude/hooks/hint.sh: |
    #!/bin/sh
    input=$(cat)
    get() { printf %s "$input" | jq -r "$1"; }
    get '{hookSpecificOutput: {hookEventName: .hook_event_name, additionalContext: "MK_HINT: see CONTRIBUTING.md"}}'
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
- user: Review the package
- tools:
  - Bash:
      command: git status -sb | tail -n +2
- tools:
  - Agent:
      description: Look for secrets
      prompt: Look for secrets, and report briefly.
      subagent_type: security
      run_in_background: false
    steps:
    - tools:
      - Bash:
          command: grep -rniE "(api_key|secret|token)" src/ || echo "none found"
        output: none found
    - tools:
      - Read:
          file_path: ${PROJECT}/.env
    - tools:
      - Bash:
          command: ls -A | grep env
        output: .env
    - claude: MK_NO_SECRETS
- tools:
  - Agent:
      description: Run the tests
      prompt: Run the tests, and report briefly.
      subagent_type: tester
      run_in_background: false
    steps:
    - tools:
      - Bash:
          command: npm test --silent
        output: 1 passing
    - tools:
      - Write:
          file_path: ${PROJECT}/test/util.js
          content: |
            // more
    - tools:
      - Bash:
          command: cd test && node run.js
    - claude: MK_ONE_TEST
- tools:
  - Agent:
      description: Check the readme
      prompt: Check the readme, and report briefly.
      subagent_type: docs
      run_in_background: false
    steps:
    - tools:
      - Read:
          file_path: ${PROJECT}/README.md
    - claude: MK_FINE
- tools:
  - Read:
      file_path: ${PROJECT}/README.md
- claude: Reviewed.
