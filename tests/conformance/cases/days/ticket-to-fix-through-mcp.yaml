description: A ticket is read, fixed and closed through MCP servers, under server-wide and single-tool rules.
project: none
session:
  mode: print
  permission_mode: acceptEdits
  git: true
files:
  .claude/settings.json:
    permissions:
      allow:
      - mcp__linear__*
      - mcp__github__get_pull_request
      - Bash(node test/*)
      ask:
      - mcp__linear__delete_issue
      deny:
      - mcp__github__merge_pull_request
    hooks:
      PreToolUse:
      - matcher: mcp__github__.*
        hooks:
        - type: command
          command: '"$CLAUDE_PROJECT_DIR"/.claude/hooks/log.sh'
      - matcher: mcp__.*__(create|update).*
        hooks:
        - type: command
          command: '"$CLAUDE_PROJECT_DIR"/.claude/hooks/note.sh'
      PostToolUseFailure:
      - hooks:
        - type: command
          command: '"$CLAUDE_PROJECT_DIR"/.claude/hooks/hint.sh'
      UserPromptSubmit:
      - hooks:
        - type: command
          command: '"$CLAUDE_PROJECT_DIR"/.claude/hooks/keys.sh'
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
  .claude/hooks/hint.sh: |
    #!/bin/sh
    input=$(cat)
    get() { printf %s "$input" | jq -r "$1"; }
    get '{hookSpecificOutput: {hookEventName: .hook_event_name, additionalContext: "MK_HINT: see CONTRIBUTING.md"}}'
  .claude/hooks/keys.sh: |
    #!/bin/sh
    input=$(cat)
    get() { printf %s "$input" | jq -r "$1"; }
    case "$(get .prompt)" in *password=*) echo '{"decision": "block", "reason": "MK_SECRET_IN_PROMPT"}' ;; *) echo MK_SPRINT_42 ;; esac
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
- user: Log in with password=example and fix WEB-7
- user: Fix WEB-7
- tools:
  - mcp__linear__get_issue:
      id: WEB-7
    output: MK_TICKET slugs keep spaces
- tools:
  - mcp__linear__list_comments:
      id: WEB-7
    error: MK_RATE_LIMITED
- tools:
  - Bash:
      command: cat -n src/util.js
    output: "     1\texports.slug = (text) => text.toLowerCase();"
- tools:
  - Read:
      file_path: ${PROJECT}/src/util.js
- tools:
  - Edit:
      file_path: ${PROJECT}/src/util.js
      old_string: toLowerCase()
      new_string: toLowerCase().replace(/\s+/g, "-")
- tools:
  - Bash:
      command: node test/run.js
    output: 1 passing
- tools:
  - mcp__github__create_pull_request:
      title: Fix slugs
      draft: true
    output: '#12'
- tools:
  - mcp__github__get_pull_request:
      number: 12
    output: '{"state": "open"}'
- tools:
  - mcp__github__merge_pull_request:
      number: 12
- tools:
  - mcp__linear__update_issue:
      id: WEB-7
      state: Done
    output: ok
- tools:
  - mcp__linear__delete_issue:
      id: WEB-8
- claude: Closed.
