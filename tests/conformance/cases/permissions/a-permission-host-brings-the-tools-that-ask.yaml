description: With a permission host, print mode has AskUserQuestion and plan mode's tools, and a subagent can ask.
project: none
session: {mode: print, permission_host: true, permission_mode: default}
steps:
  - user: go
  - tools:
      - AskUserQuestion:
          questions:
            - {question: "Which?", header: Pick, multiSelect: false, options: [{label: A, description: a}, {label: B, description: b}]}
        output: B
  - tools:
      - Agent: {description: Make, prompt: Make a file, run_in_background: false}
        steps: [{tools: [{Bash: touch a}]}, {claude: Made.}]
  - tools:
      - Agent: {description: Make, prompt: Make another, run_in_background: true}
        steps: [{tools: [{Bash: touch b}]}, {claude: Made.}]
  - claude: Done.
