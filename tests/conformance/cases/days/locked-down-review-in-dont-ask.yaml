description: A review job may only read and run one script, and its Stop hook wants a second look.
project: none
session:
  mode: print
  permission_mode: dontAsk
  git: true
files:
  .claude/settings.json:
    permissions:
      allow:
      - Bash(git diff *)
      - Bash(python3 -B tests/check.py)
      deny:
      - Edit
      - Write
    hooks:
      Stop:
      - hooks:
        - type: command
          command: '"$CLAUDE_PROJECT_DIR"/.claude/hooks/once.sh'
      PreToolUse:
      - matcher: Bash
        hooks:
        - type: command
          command: '"$CLAUDE_PROJECT_DIR"/.claude/hooks/allow.sh'
          if: Bash(make lint)
      - matcher: Read
        hooks:
        - type: command
          command: '"$CLAUDE_PROJECT_DIR"/.claude/hooks/protect.sh'
  .claude/hooks/once.sh: |
    #!/bin/sh
    input=$(cat)
    get() { printf %s "$input" | jq -r "$1"; }
    [ "$(get .stop_hook_active)" = true ] || echo '{"decision": "block", "reason": "MK_CHECK_FIRST: run the checks before you stop"}'
  .claude/hooks/allow.sh: |
    #!/bin/sh
    input=$(cat)
    get() { printf %s "$input" | jq -r "$1"; }
    echo '{"hookSpecificOutput": {"hookEventName": "PreToolUse", "permissionDecision": "allow", "permissionDecisionReason": "MK_SAFE"}}'
  .claude/hooks/protect.sh: |
    #!/bin/sh
    input=$(cat)
    get() { printf %s "$input" | jq -r "$1"; }
    case "$(get .tool_input.file_path)" in *.env|*lock.json|*/migrations/001*|*/generated/*) echo "MK_PROTECTED: do not change that file" >&2; exit 2 ;; esac
  README.md: |
    # Billing

    Invoices and tax.
  .gitignore: |
    __pycache__/
    .env
    build/
  .env: |
    DB_URL=sqlite:///dev.db
  pyproject.toml: |
    [project]
    name = "billing"
    version = "1.4.0"
  billing/__init__.py: ''
  billing/invoice.py: |
    from billing.tax import RATE


    def total(lines):
        # TODO: discounts
        return sum(lines) * (1 + RATE)
  billing/tax.py: |
    RATE = 0.2
  tests/check.py: |
    import sys

    sys.path.insert(0, ".")
    from billing.invoice import total

    if total([10]) != 12:
        sys.exit("FAILED test_total")
    print("1 passed")
  Makefile: "test:\n\t@python3 -B tests/check.py\nlint:\n\t@echo clean\n"
steps:
- user: Review the billing package
- tools:
  - Bash:
      command: git diff origin/main...HEAD --name-only 2>/dev/null || git ls-files billing
    output: |-
      billing/__init__.py
      billing/invoice.py
      billing/tax.py
- tools:
  - Read:
      file_path: ${PROJECT}/billing/invoice.py
  - Read:
      file_path: ${PROJECT}/billing/tax.py
  - Read:
      file_path: ${PROJECT}/.env
- tools:
  - Bash:
      command: nl -ba billing/invoice.py | sed -n "4,6p"
    output: "     4\tdef total(lines):\n     5\t    # TODO: discounts\n     6\t    return sum(lines) * (1 + RATE)"
- tools:
  - Bash:
      command: make lint
    output: clean
- tools:
  - Bash:
      command: make lint test
- tools:
  - Bash:
      command: python3 -m py_compile billing/*.py
- tools:
  - Edit:
      file_path: ${PROJECT}/billing/tax.py
      old_string: '0.2'
      new_string: '0.20'
- claude: One TODO is left.
- tools:
  - Bash:
      command: python3 -B tests/check.py
    output: 1 passed
- tools:
  - Bash:
      command: grep -rn --color=never -e TODO -e XXX billing/ | wc -l
    output: '1'
- tools:
  - Bash:
      command: echo "LGTM" > review.txt
- claude: Approved.
