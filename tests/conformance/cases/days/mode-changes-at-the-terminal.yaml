description: A person switches to accepting edits, compacts and clears, while hooks ask about deploys.
project: none
session:
  permission_mode: default
  git: true
files:
  .claude/settings.json:
    permissions:
      allow:
      - Bash(./scripts/*)
    hooks:
      SessionStart:
      - hooks:
        - type: command
          command: '"$CLAUDE_PROJECT_DIR"/.claude/hooks/brief.sh'
      PreToolUse:
      - matcher: Bash
        hooks:
        - type: command
          command: '"$CLAUDE_PROJECT_DIR"/.claude/hooks/ask.sh'
          if: Bash(./scripts/deploy.sh *)
      PreCompact:
      - hooks:
        - type: command
          command: '"$CLAUDE_PROJECT_DIR"/.claude/hooks/log.sh'
      SessionEnd:
      - hooks:
        - type: command
          command: '"$CLAUDE_PROJECT_DIR"/.claude/hooks/log.sh'
  .claude/hooks/brief.sh: |
    #!/bin/sh
    input=$(cat)
    get() { printf %s "$input" | jq -r "$1"; }
    echo "MK_BRIEF_$(get '.source | ascii_upcase'): run the tests before you commit"
  .claude/hooks/ask.sh: |
    #!/bin/sh
    input=$(cat)
    get() { printf %s "$input" | jq -r "$1"; }
    echo '{"hookSpecificOutput": {"hookEventName": "PreToolUse", "permissionDecision": "ask", "permissionDecisionReason": "MK_CONFIRM: a person should see this"}}'
  .claude/hooks/log.sh: |
    #!/bin/sh
    input=$(cat)
    get() { printf %s "$input" | jq -r "$1"; }
    get '[.hook_event_name, (.tool_name // .source // .trigger // .reason), .agent_type] | map(select(. != null and . != "")) | join(" ")' | sed "s/^/${1:-log}: /" >> "$MARKS"
  README.md: |
    # Platform
  k8s/api.yaml: |
    kind: Deployment
    spec:
      replicas: 2
      image: api:1.8
  k8s/worker.yaml: |
    kind: Deployment
    spec:
      replicas: 1
      image: worker:1.8
  Dockerfile: |
    FROM node:18
    COPY . /app
  .github/workflows/ci.yml: |
    on: push
    jobs:
      test:
        runs-on: ubuntu-22.04
  scripts/deploy.sh: |
    #!/bin/sh
    echo "deploying to $1"
  config/prod.env: |
    LEVEL=warn
  config/dev.env: |
    LEVEL=debug
steps:
- user: Scale the API
- tools:
  - Bash:
      command: grep -rn replicas k8s | sort
    output: |-
      k8s/api.yaml:3:  replicas: 2
      k8s/worker.yaml:3:  replicas: 1
- tools:
  - Read:
      file_path: ${PROJECT}/k8s/api.yaml
- tools:
  - Edit:
      file_path: ${PROJECT}/k8s/api.yaml
      old_string: 'replicas: 2'
      new_string: 'replicas: 4'
- claude: Scaled.
- mode: acceptEdits
- user: The worker too, then deploy
- tools:
  - Bash:
      command: 'sed -i ''s/replicas: 1/replicas: 2/'' k8s/worker.yaml'
    writes:
      k8s/worker.yaml: |
        kind: Deployment
        spec:
          replicas: 2
          image: worker:1.8
- tools:
  - Bash:
      command: mkdir -p backups && cp k8s/*.yaml backups/
- tools:
  - Bash:
      command: ./scripts/deploy.sh staging
    output: deploying to staging
- claude: Deployed.
- user: /compact
  summary: MK_SUMMARY scaled
- user: Drop the backups
- tools:
  - Bash:
      command: rm -r backups
- tools:
  - Bash:
      command: git status --short
    output: |2-
       M k8s/api.yaml
       M k8s/worker.yaml
- claude: Dropped.
- user: /clear
- user: Which Node do we use?
- tools:
  - Bash:
      command: head -1 Dockerfile
    output: FROM node:18
- tools:
  - Read:
      file_path: ${PROJECT}/.github/workflows/ci.yml
- claude: Node 18.
