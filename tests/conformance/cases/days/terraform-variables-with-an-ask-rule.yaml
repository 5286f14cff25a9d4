description: Infrastructure files are edited, state is unreadable, and applying needs a person.
project: none
session:
  mode: print
  permission_mode: acceptEdits
  git: true
files:
  .claude/settings.json:
    permissions:
      allow:
      - Bash(./plan.sh *)
      - Bash(./plan.sh)
      - Bash(terraform fmt *)
      ask:
      - Bash(terraform apply *)
      - Edit(**/prod.tfvars)
      deny:
      - Read(**/*.tfstate)
    hooks:
      PreToolUse:
      - matcher: Bash
        hooks:
        - type: command
          command: '"$CLAUDE_PROJECT_DIR"/.claude/hooks/deny.sh'
          if: Bash(terraform destroy*)
      PostToolUse:
      - matcher: Edit
        hooks:
        - type: command
          command: '"$CLAUDE_PROJECT_DIR"/.claude/hooks/note.sh'
          if: Edit(*.tf)
      CwdChanged:
      - hooks:
        - type: command
          command: '"$CLAUDE_PROJECT_DIR"/.claude/hooks/log.sh'
  .claude/hooks/deny.sh: |
    #!/bin/sh
    input=$(cat)
    get() { printf %s "$input" | jq -r "$1"; }
    echo '{"hookSpecificOutput": {"hookEventName": "PreToolUse", "permissionDecision": "deny", "permissionDecisionReason": "MK_NOT_HERE: the policy forbids this"}}'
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
  infra/main.tf: |
    resource "bucket" "logs" {
      name = "logs-dev"
    }
  infra/prod.tfvars: |
    size = 3
  infra/terraform.tfstate: |
    {}
  infra/plan.sh: |
    #!/bin/sh
    echo "Plan: 1 to change"
steps:
- user: Make the bucket name a variable
- tools:
  - Bash:
      command: cd infra && ls
- tools:
  - Read:
      file_path: ${PROJECT}/infra/main.tf
- tools:
  - Edit:
      file_path: ${PROJECT}/infra/main.tf
      old_string: '"logs-dev"'
      new_string: '"logs-${var.env}"'
- tools:
  - Write:
      file_path: ${PROJECT}/infra/variables.tf
      content: |
        variable "env" {}
- tools:
  - Bash:
      command: cat *.tfvars
    output: 'cat: ''*.tfvars'': No such file or directory'
    exit_code: 1
- tools:
  - Bash:
      command: echo 'env = "prod"' >> prod.tfvars
    writes:
      prod.tfvars: |
        env = "prod"
- tools:
  - Bash:
      command: jq . terraform.tfstate
- tools:
  - Read:
      file_path: ${PROJECT}/infra/terraform.tfstate
- tools:
  - Bash:
      command: ./plan.sh -no-color 2>&1 | tee plan.txt
- tools:
  - Bash:
      command: terraform apply -auto-approve
- tools:
  - Bash:
      command: terraform destroy -target=bucket.logs
- tools:
  - Bash:
      command: cd - >/dev/null; git diff --stat
- claude: Planned.
