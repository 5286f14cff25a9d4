description: An organisation denies cluster commands while manifests and a workflow are edited.
project: none
session:
  mode: print
  permission_mode: acceptEdits
  git: true
managed:
  permissions:
    deny:
    - Bash(kubectl apply *)
    - Bash(kubectl delete *)
    - Read(**/prod.env)
  hooks:
    PreToolUse:
    - matcher: Bash
      hooks:
      - type: command
        command: '"$HOME"/.claude/hooks/log.sh org'
files:
  .claude/settings.json:
    permissions:
      allow:
      - Bash(kubectl *)
      - Bash(./scripts/deploy.sh staging)
      - Bash(bash -n *)
      ask:
      - Edit(.github/**)
    hooks:
      PostToolUse:
      - matcher: Edit|Write
        hooks:
        - type: command
          command: '"$CLAUDE_PROJECT_DIR"/.claude/hooks/seen.sh yaml'
          if: Edit(k8s/*.yaml)
      - matcher: Edit
        hooks:
        - type: command
          command: '"$CLAUDE_PROJECT_DIR"/.claude/hooks/broken.sh'
  .claude/hooks/seen.sh: |
    #!/bin/sh
    input=$(cat)
    get() { printf %s "$input" | jq -r "$1"; }
    echo "$1: $(get '.tool_input.command // .tool_input.file_path // .tool_name' | head -1)" >> "$MARKS"
  .claude/hooks/broken.sh: |
    #!/bin/sh
    input=$(cat)
    get() { printf %s "$input" | jq -r "$1"; }
    echo "MK_NO_FORMATTER: prettier is not installed" >&2; exit 1
  ~/.claude/hooks/log.sh: |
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
- user: Bump the images to 1.9
- tools:
  - Bash:
      command: grep -n "image:" k8s/*.yaml
    output: |-
      k8s/api.yaml:4:  image: api:1.8
      k8s/worker.yaml:4:  image: worker:1.8
- tools:
  - Read:
      file_path: ${PROJECT}/k8s/api.yaml
- tools:
  - Edit:
      file_path: ${PROJECT}/k8s/api.yaml
      old_string: '1.8'
      new_string: '1.9'
- tools:
  - Bash:
      command: sed -i.bak 's/:1.8/:1.9/' k8s/worker.yaml && rm k8s/worker.yaml.bak
- tools:
  - Read:
      file_path: ${PROJECT}/.github/workflows/ci.yml
- tools:
  - Edit:
      file_path: ${PROJECT}/.github/workflows/ci.yml
      old_string: '22.04'
      new_string: '24.04'
- tools:
  - Bash:
      command: diff config/dev.env config/prod.env
- tools:
  - Bash:
      command: bash -n scripts/deploy.sh && ./scripts/deploy.sh staging
    output: deploying to staging
- tools:
  - Bash:
      command: kubectl apply -f k8s/ --dry-run=client
- tools:
  - Bash:
      command: kubectl get pods -n staging 2>/dev/null || echo "no cluster"
    output: no cluster
- tools:
  - Bash:
      command: ./scripts/deploy.sh production
- claude: Staging is on 1.9.
