description: A release is cut with a skill that has its own hooks, beside two plugins. The session is resumed and then forked,
  which shows what each source keeps.
project: none
session:
  mode: print
  permission_mode: default
  plugins:
  - plugins/safety
  - plugins/quality
  git: true
files:
  .claude/skills/release/SKILL.md: |
    ---
    name: release
    description: Cut a release.
    hooks:
      PreToolUse:
      - matcher: Bash
        hooks:
        - type: command
          command: '"$CLAUDE_PROJECT_DIR"/.claude/hooks/freeze-check.sh'
          once: true
      PostToolUse:
      - matcher: Write
        hooks:
        - type: command
          command: '"$CLAUDE_PROJECT_DIR"/.claude/hooks/audit.sh skill'
      Stop:
      - hooks:
        - type: command
          command: '"$CLAUDE_PROJECT_DIR"/.claude/hooks/changelog-gate.sh'
    ---
    MK_RELEASE_STEPS: release $ARGUMENTS.
  .claude/settings.json:
    permissions:
      allow:
      - Bash(./ci/test)
      - Edit(*.md)
      - Edit(src/**)
    hooks:
      UserPromptExpansion:
      - matcher: release
        hooks:
        - type: command
          command: '"$CLAUDE_PROJECT_DIR"/.claude/hooks/version.sh'
  plugins/safety/scripts/guard.sh: |
    #!/bin/sh
    input=$(cat)
    get() { printf %s "$input" | jq -r "$1"; }
    case "$(get '.tool_input.command')" in
      *'push --force'*|*'push -f'*) echo "MK_FORCE_PUSH: force pushes are not allowed" >&2; exit 2 ;;
      *'rm -rf'*) echo '{"hookSpecificOutput": {"hookEventName": "PreToolUse", "permissionDecision": "deny", "permissionDecisionReason": "MK_RM_RF: delete files one by one"}}' ;;
    esac
  plugins/safety/scripts/brief.sh: |
    #!/bin/sh
    input=$(cat)
    get() { printf %s "$input" | jq -r "$1"; }
    echo "MK_BRIEF_$(get '.source | ascii_upcase'): the team works on main"
  plugins/safety/.claude-plugin/plugin.json:
    name: safety
    version: 1.0.0
  plugins/safety/hooks/hooks.json:
    hooks:
      PreToolUse:
      - matcher: Bash
        hooks:
        - type: command
          command: '"${CLAUDE_PLUGIN_ROOT}"/scripts/guard.sh'
      SessionStart:
      - hooks:
        - type: command
          command: '"${CLAUDE_PLUGIN_ROOT}"/scripts/brief.sh'
  plugins/quality/scripts/lint.sh: |
    #!/bin/sh
    input=$(cat)
    get() { printf %s "$input" | jq -r "$1"; }
    if grep -q "print(" "$(get .tool_input.file_path)"; then
      echo '{"decision": "block", "reason": "MK_LINT: use the logger, not print"}'
    fi
  plugins/quality/scripts/count-stops.sh: |
    #!/bin/sh
    cat > /dev/null
    echo x >> "$CLAUDE_PLUGIN_DATA/stops"
    echo "stops $(wc -l < "$CLAUDE_PLUGIN_DATA/stops")" >> "$MARKS"
  plugins/quality/.claude-plugin/plugin.json:
    name: quality
    version: 1.0.0
  plugins/quality/hooks/hooks.json:
    hooks:
      PostToolUse:
      - matcher: Write|Edit
        hooks:
        - type: command
          command: '"${CLAUDE_PLUGIN_ROOT}"/scripts/lint.sh'
      Stop:
      - hooks:
        - type: command
          command: '"${CLAUDE_PLUGIN_ROOT}"/scripts/count-stops.sh'
  .claude/hooks/freeze-check.sh: |
    #!/bin/sh
    input=$(cat)
    get() { printf %s "$input" | jq -r "$1"; }
    get '"freeze check \(.tool_input.command)"' >> "$MARKS"
    echo '{"hookSpecificOutput": {"hookEventName": "PreToolUse", "additionalContext": "MK_NO_FREEZE"}}'
  .claude/hooks/audit.sh: |
    #!/bin/sh
    input=$(cat)
    get() { printf %s "$input" | jq -r "$1"; }
    what=$(get '[.hook_event_name, (.tool_name // .source // .trigger // .reason // .error), .agent_type, .permission_mode] | map(select(. != null and . != "")) | join(" ")')
    echo "$1: $what" >> "$MARKS"
  .claude/hooks/changelog-gate.sh: |
    #!/bin/sh
    input=$(cat)
    get() { printf %s "$input" | jq -r "$1"; }
    [ "$(get .stop_hook_active)" = true ] && exit 0
    [ -f "$CLAUDE_PROJECT_DIR/CHANGELOG.md" ] || echo '{"decision": "block", "reason": "MK_NEED_CHANGELOG"}'
  .claude/hooks/version.sh: |
    #!/bin/sh
    input=$(cat)
    get() { printf %s "$input" | jq -r "$1"; }
    case "$(get '.command_args')" in
      [0-9]*) echo '{"hookSpecificOutput": {"hookEventName": "UserPromptExpansion", "additionalContext": "MK_VERSION_OK"}}' ;;
      *) echo '{"decision": "block", "reason": "MK_BAD_VERSION"}' ;;
    esac
  README.md: |
    # Shop
    The order service.
  src/cart.py: |
    def total(items):
        return sum(items)
  src/tax.py: |
    RATE = 0.2
  ci/test: |
    #!/bin/sh
    if grep -rq FIXME src; then echo "MK_TEST_FAILED test_total"; exit 1; fi
    echo "4 passed"
steps:
- user: /release next
- user: /release 2.1.0
- tools:
  - Bash:
      command: ./ci/test
    output: 4 passed
- tools:
  - Bash:
      command: git tag
  - Bash:
      command: git log --format=%s
    output: start
- tools:
  - Write:
      file_path: ${PROJECT}/src/version.py
      content: |
        print("2.1.0")
- tools:
  - Write:
      file_path: ${PROJECT}/src/version.py
      content: |
        VERSION = "2.1.0"
- claude: Version bumped.
- tools:
  - Write:
      file_path: ${PROJECT}/CHANGELOG.md
      content: |
        ## 2.1.0
- claude: Changelog written.
- user: Tag and push it
- tools:
  - Bash:
      command: git tag v2.1.0
  - Bash:
      command: git push -f --tags
- claude: Both were refused.
- restart: resume
- user: Write the announcement
- tools:
  - Write:
      file_path: ${PROJECT}/ANNOUNCE.md
      content: |
        2.1.0 is out
  - Write:
      file_path: ${PROJECT}/announce.txt
      content: |
        out
- tools:
  - Bash:
      command: ./ci/test
    output: 4 passed
- claude: Written.
- restart: fork
- user: /release 2.1.1
- tools:
  - Bash:
      command: ./ci/test
    output: 4 passed
- tools:
  - Write:
      file_path: ${PROJECT}/CHANGELOG.md
      content: |
        ## 2.1.1
- claude: Prepared.
