description: A subagent that runs in the background, in the mode that an interactive session starts in.
project: none
session: {}
files:
  .claude/settings.json:
    hooks:
      SubagentStart:
      - hooks:
        - {type: command, command: sleep 2}
steps:
- {user: go}
- tools:
  - Agent: {description: Delegate, prompt: Look, subagent_type: general-purpose, run_in_background: false}
    steps:
    - {claude: MK_REPORT}
- {claude: Started.}
- {claude: Second.}
