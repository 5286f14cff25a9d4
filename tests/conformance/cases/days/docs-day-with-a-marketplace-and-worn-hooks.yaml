description: 'Documentation work with a marketplace plugin, its skill and its agent, in a project whose older hooks are partly
  broken: one is missing, one crashes, one prints noise, and local settings do not load.'
project: none
session:
  mode: print
  permission_mode: acceptEdits
files:
  market/docs/skills/page/SKILL.md: |
    ---
    name: page
    description: Write a page.
    hooks:
      PreToolUse:
      - matcher: Write
        hooks:
        - type: command
          command: '"$CLAUDE_PROJECT_DIR"/.claude/hooks/page-rules.sh'
    ---
    MK_PAGE_TEMPLATE for $ARGUMENTS
  market/docs/agents/editor.md: |
    ---
    name: editor
    description: Edits prose
    ---
    Edit prose.
  .claude/commands/standup.md: |
    ---
    description: Prepare the stand-up.
    ---
    MK_STANDUP: list what changed since $ARGUMENTS.
  .claude/settings.json:
    enabledPlugins:
      docs@team: true
      legacy@team: false
    extraKnownMarketplaces:
      team:
        source:
          source: directory
          path: ${PROJECT}/market
    hooks:
      PreToolUse:
      - matcher: Bash
        hooks:
        - type: command
          command: '"$CLAUDE_PROJECT_DIR"/.claude/hooks/removed-last-year.sh'
        - type: command
          command: '"$CLAUDE_PROJECT_DIR"/.claude/hooks/noisy.sh'
      - matcher: Edit
        hooks:
        - type: command
          command: '"$CLAUDE_PROJECT_DIR"/.claude/hooks/crash.py'
      - matcher: MultiEdit
        hooks:
        - type: command
          command: '"$CLAUDE_PROJECT_DIR"/.claude/hooks/audit.sh never'
      UserPromptExpansion:
      - hooks:
        - type: command
          command: '"$CLAUDE_PROJECT_DIR"/.claude/hooks/usage.sh'
      UserPromptSubmit:
      - hooks:
        - type: command
          command: '"$CLAUDE_PROJECT_DIR"/.claude/hooks/pause.sh'
      Stop:
      - hooks:
        - type: command
          command: '"$CLAUDE_PROJECT_DIR"/.claude/hooks/links.sh'
  .claude/settings.local.json:
    permissions:
      deny:
      - Bash(ls *)
    hooks:
      PreToolUse:
      - matcher: Write
        hooks:
        - type: command
          command: '"$CLAUDE_PROJECT_DIR"/.claude/hooks/personal.sh'
          timeout: '30'
  market/.claude-plugin/marketplace.json:
    name: team
    owner:
      name: Platform
    plugins:
    - name: docs
      source: ./docs
    - name: legacy
      source: ./legacy
  market/docs/scripts/spell.sh: |
    #!/bin/sh
    input=$(cat)
    get() { printf %s "$input" | jq -r "$1"; }
    grep -q teh "$(get .tool_input.file_path)" || exit 0
    echo "MK_SPELLING" >&2; exit 2
  market/docs/scripts/audit.sh: |
    #!/bin/sh
    input=$(cat)
    get() { printf %s "$input" | jq -r "$1"; }
    what=$(get '[.hook_event_name, (.tool_name // .source // .trigger // .reason // .error), .agent_type, .permission_mode] | map(select(. != null and . != "")) | join(" ")')
    echo "$1: $what" >> "$MARKS"
  market/docs/.claude-plugin/plugin.json:
    name: docs
    version: 1.0.0
  market/docs/hooks/hooks.json:
    hooks:
      PostToolUse:
      - matcher: Write|Edit
        hooks:
        - type: command
          command: '"${CLAUDE_PLUGIN_ROOT}"/scripts/spell.sh'
      SubagentStart:
      - hooks:
        - type: command
          command: '"${CLAUDE_PLUGIN_ROOT}"/scripts/audit.sh docs'
  market/legacy/scripts/refuse.sh: |
    #!/bin/sh
    cat > /dev/null
    echo "MK_LEGACY" >&2; exit 2
  market/legacy/.claude-plugin/plugin.json:
    name: legacy
    version: 1.0.0
  market/legacy/hooks/hooks.json:
    hooks:
      PreToolUse:
      - hooks:
        - type: command
          command: '"${CLAUDE_PLUGIN_ROOT}"/scripts/refuse.sh'
  .claude/hooks/page-rules.sh: |
    #!/bin/sh
    cat > /dev/null
    echo '{"hookSpecificOutput": {"hookEventName": "PreToolUse", "additionalContext": "MK_PAGE_RULES"}}'
  .claude/hooks/noisy.sh: |
    #!/bin/sh
    cat > /dev/null
    echo "checking..."
    echo '{"hookSpecificOutput": {"hookEventName": "PreToolUse", "permissionDecision": "deny", "permissionDecisionReason": "MK_NOISY_DENY"}}'
  .claude/hooks/crash.py: |
    #!/usr/bin/env python3
    import json, sys
    print(json.load(sys.stdin)["tool_input"]["path"])
  .claude/hooks/audit.sh: |
    #!/bin/sh
    input=$(cat)
    get() { printf %s "$input" | jq -r "$1"; }
    what=$(get '[.hook_event_name, (.tool_name // .source // .trigger // .reason // .error), .agent_type, .permission_mode] | map(select(. != null and . != "")) | join(" ")')
    echo "$1: $what" >> "$MARKS"
  .claude/hooks/usage.sh: |
    #!/bin/sh
    input=$(cat)
    get() { printf %s "$input" | jq -r "$1"; }
    get '"used \(.command_name) from \(.command_source)"' >> "$MARKS"
  .claude/hooks/pause.sh: |
    #!/bin/sh
    input=$(cat)
    get() { printf %s "$input" | jq -r "$1"; }
    case "$(get '.prompt')" in
      *embargo*) echo '{"continue": false, "stopReason": "MK_EMBARGO"}' ;;
    esac
  .claude/hooks/links.sh: |
    #!/bin/sh
    input=$(cat)
    get() { printf %s "$input" | jq -r "$1"; }
    [ "$(get .stop_hook_active)" = true ] && exit 0
    [ -f "$CLAUDE_PROJECT_DIR/docs/index.md" ] || echo '{"hookSpecificOutput": {"hookEventName": "Stop", "additionalContext": "MK_ADD_AN_INDEX"}}'
  .claude/hooks/personal.sh: |
    #!/bin/sh
    cat > /dev/null
    echo "MK_PERSONAL_GUARD" >&2; exit 2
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
- user: /docs:page refunds
- tools:
  - Write:
      file_path: ${PROJECT}/docs/refunds.md
      content: |
        Ask teh shop.
- tools:
  - Edit:
      file_path: ${PROJECT}/docs/refunds.md
      old_string: teh
      new_string: the
- claude: The page is written.
- tools:
  - Write:
      file_path: ${PROJECT}/docs/index.md
      content: |
        - refunds
- claude: And indexed.
- user: Have it edited
- tools:
  - Agent:
      description: Polish the refunds
      prompt: Polish the refunds page
      subagent_type: docs:editor
      run_in_background: false
    steps:
    - tools:
      - Read:
          file_path: ${PROJECT}/docs/refunds.md
    - tools:
      - Write:
          file_path: ${PROJECT}/docs/refunds.md
          content: |
            Please ask teh shop.
    - tools:
      - Edit:
          file_path: ${PROJECT}/docs/refunds.md
          old_string: teh
          new_string: the
    - claude: MK_POLISHED
- tools:
  - Edit:
      file_path: ${PROJECT}/docs/index.md
      old_string: absent text
      new_string: x
- claude: Edited.
- user: Announce the embargo feature MK_HELD_PROMPT
- user: /standup yesterday
- tools:
  - Bash:
      command: ls docs
    output: |-
      index.md
      refunds.md
  - Bash:
      command: grep -r teh docs
    exit_code: 1
- claude: Two pages.
- user: /compact
- user: Add a shipping page
- tools:
  - Write:
      file_path: ${PROJECT}/docs/shipping.md
      content: |
        Two days.
- claude: Added.
