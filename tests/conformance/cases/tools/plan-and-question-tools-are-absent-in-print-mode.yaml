description: Print mode has no EnterPlanMode, ExitPlanMode or AskUserQuestion, so calls to them skip the tool hooks.
project: none
session:
  mode: print
steps:
- user: go
- tools:
  - EnterPlanMode: {}
- tools:
  - ExitPlanMode: {}
- tools:
  - AskUserQuestion:
      questions: []
- claude: ok
