description: With no repository, no settings come from above the launch folder.
project: none
session:
  mode: print
  start_in: apps/api
files:
  .claude/settings.json:
    hooks:
      UserPromptSubmit:
      - hooks:
        - type: command
          command: echo "root" >> "$MARKS"
  .claude/settings.local.json:
    env:
      WHO: root-local
    hooks:
      UserPromptSubmit:
      - hooks:
        - type: command
          command: echo "root-local" >> "$MARKS"
  apps/api/.claude/settings.json:
    hooks:
      UserPromptSubmit:
      - hooks:
        - type: command
          command: echo "own $CLAUDE_PROJECT_DIR $PWD $WHO" >> "$MARKS"
  apps/api/.claude/settings.local.json:
    env:
      WHO: own-local
    hooks:
      UserPromptSubmit:
      - hooks:
        - type: command
          command: echo "own-local" >> "$MARKS"
  apps/.claude/settings.local.json:
    hooks:
      UserPromptSubmit:
      - hooks:
        - type: command
          command: echo "between" >> "$MARKS"
  CLAUDE.md: |
    MK_ROOT
  apps/api/CLAUDE.md: |
    MK_OWN
  .claude/skills/top/SKILL.md: |
    ---
    description: d
    hooks:
      Stop:
      - hooks:
        - type: command
          command: echo "skill" >> "$MARKS"
    ---
    MK_SKILL
  .claude/agents/scout.md: |
    ---
    name: scout
    description: d
    hooks:
      Stop:
      - hooks:
        - type: command
          command: echo "agent" >> "$MARKS"
    ---
    Text.
  .claude/skills/ours/.claude-plugin/plugin.json:
    name: ours
  .claude/skills/ours/hooks/hooks.json:
    hooks:
      UserPromptSubmit:
      - hooks:
        - type: command
          command: echo "ours" >> "$MARKS"
steps:
- user: /top
- tools:
  - Agent:
      description: d
      prompt: Ask scout
      subagent_type: scout
      run_in_background: false
    steps:
    - claude: ok
- claude: done
