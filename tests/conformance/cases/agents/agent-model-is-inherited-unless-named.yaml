description: An Agent call's model sets the subagent's model and effort. Explore inherits the session's model and
  permission mode.
project: none
session:
  mode: print
  permission_mode: acceptEdits
steps:
- user: go
- tools:
  - Agent:
      description: d
      prompt: first job
      subagent_type: general-purpose
      run_in_background: false
      model: haiku
    steps:
    - claude: r
- tools:
  - Agent:
      description: d
      prompt: second job
      subagent_type: Explore
      run_in_background: false
    steps:
    - claude: r
- claude: ok
