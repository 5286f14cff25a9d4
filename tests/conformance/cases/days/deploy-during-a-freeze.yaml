description: A hook approves test commands, another halts the turn at a deploy, and an API error ends the next.
project: none
session:
  mode: print
  permission_mode: default
  git: true
files:
  .claude/settings.json:
    permissions:
      allow:
      - Edit(Dockerfile)
      - Bash(./scripts/deploy.sh *)
      deny:
      - Bash(docker push *)
    hooks:
      PreToolUse:
      - matcher: Bash
        hooks:
        - type: command
          command: '"$CLAUDE_PROJECT_DIR"/.claude/hooks/allow.sh'
          if: Bash(make *)
        - type: command
          command: '"$CLAUDE_PROJECT_DIR"/.claude/hooks/halt.sh'
          if: Bash(./scripts/deploy.sh prod*)
      PostToolUse:
      - matcher: Edit
        hooks:
        - type: command
          command: '"$CLAUDE_PROJECT_DIR"/.claude/hooks/warn.sh'
      StopFailure:
      - hooks:
        - type: command
          command: '"$CLAUDE_PROJECT_DIR"/.claude/hooks/log.sh'
  .claude/hooks/allow.sh: |
    #!/bin/sh
    input=$(cat)
    get() { printf %s "$input" | jq -r "$1"; }
    echo '{"hookSpecificOutput": {"hookEventName": "PreToolUse", "permissionDecision": "allow", "permissionDecisionReason": "MK_SAFE"}}'
  .claude/hooks/halt.sh: |
    #!/bin/sh
    input=$(cat)
    get() { printf %s "$input" | jq -r "$1"; }
    echo '{"continue": false, "stopReason": "MK_FREEZE"}'
  .claude/hooks/warn.sh: |
    #!/bin/sh
    input=$(cat)
    get() { printf %s "$input" | jq -r "$1"; }
    echo '{"systemMessage": "MK_HEADS_UP"}'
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
  Makefile: "check:\n\t@echo ok\n"
steps:
- user: Move to Node 20 and ship
- tools:
  - Read:
      file_path: ${PROJECT}/Dockerfile
- tools:
  - Edit:
      file_path: ${PROJECT}/Dockerfile
      old_string: '18'
      new_string: '20'
- tools:
  - Bash:
      command: make check
    output: ok
- tools:
  - Bash:
      command: make check && docker push api:latest
- tools:
  - Bash:
      command: export TAG=$(git log -1 --format=%s) && echo "tag $TAG"
- tools:
  - Bash:
      command: timeout 60 make check 2>&1
- tools:
  - Bash:
      command: ./scripts/deploy.sh staging
    output: deploying to staging
- tools:
  - Bash:
      command: ./scripts/deploy.sh production
    output: deploying to production
- claude: Shipped.
- user: What happened?
- api_error: invalid_request
- user: Try again
- tools:
  - Bash:
      command: git diff Dockerfile | grep "^[+-]F"
    output: |-
      -FROM node:18
      +FROM node:20
- tools:
  - Bash:
      command: '[ -f config/prod.env ] && cut -d= -f1 config/prod.env'
    output: LEVEL
- tools:
  - Bash:
      command: env | grep -c "^DEPLOY_"
- claude: There is a freeze.
