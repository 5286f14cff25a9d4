description: PreSkillShellCommand fires for each inline command of a skill, in place of the tool events. Exit 2,
  deny and ask put the reason where the output would be, and the skill still loads.
project: none
session:
  mode: print
files:
  .claude/skills/one/SKILL.md: |
    ---
    description: d
    ---
    MK_ONE !`echo exit` !`echo fine`
  .claude/skills/two/SKILL.md: |
    ---
    description: d
    ---
    MK_TWO !`echo deny` !`echo ask`
  .claude/settings.json:
    hooks:
      PreSkillShellCommand:
      - matcher: Bash
        hooks:
        - type: command
          command: ./gate.sh
  gate.sh: |
    #!/bin/sh
    input=$(cat)
    echo "$input" | jq -c '[.tool_name, .tool_input, .command_name, .command_source, .invoked_by]' >> "$MARKS"
    say() { echo '{"hookSpecificOutput": {"hookEventName": "PreSkillShellCommand", "permissionDecision": "'$1'", "permissionDecisionReason": "'$2'"}}'; }
    case $(echo "$input" | jq -r .tool_input.command) in
      'echo exit') echo MK_EXIT >&2; exit 2 ;;
      'echo deny') say deny MK_DENY ;;
      'echo ask') say ask MK_ASK ;;
    esac
steps:
- user: /one
- claude: ok
- user: go
- tools:
  - Skill:
      skill: two
- claude: ok
