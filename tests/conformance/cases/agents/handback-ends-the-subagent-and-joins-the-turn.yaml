description: In auto mode, SubagentHandback ends the subagent, and its report comes as a prompt within the turn.
project: none
session: {mode: print, permission_mode: auto}
steps:
- {user: go}
- tools:
  - Agent: {description: Delegate, prompt: Look, subagent_type: general-purpose, run_in_background: false}
    steps:
    - tools:
      - SubagentHandback: {message: MK_REPORT}
    - {claude: Bye}
- {claude: Got it.}
- {claude: Second.}
- {user: next}
- {claude: Ok.}
