description: >-
  Rules, folders and a mode that are granted for the session outlive compaction and /clear, but no restart.
project: none
session: {mode: print}
files:
  .claude/settings.json:
    hooks:
      PermissionRequest:
        - {matcher: Bash, hooks: [{type: command, command: ./hook.sh}]}
  hook.sh: |
    #!/bin/sh
    jq -c --arg notes "$HOME/notes" 'select(.tool_input.command == "./job grant") | {hookSpecificOutput: {
      hookEventName: "PermissionRequest", decision: {behavior: "allow", updatedPermissions: [
        {type: "addRules", rules: [{toolName: "Bash", ruleContent: "./job build"}], behavior: "allow", destination: "session"},
        {type: "addDirectories", directories: [$notes], destination: "session"},
        {type: "setMode", mode: "acceptEdits", destination: "session"}]}}}'
  job: |
    #!/bin/sh
    echo ok
  ~/notes/a.txt: x
steps:
  - {user: Set up for compact}
  - tools: [{Bash: {command: ./job grant}, output: ok}]
  - {claude: Ready.}
  - {user: /compact}
  - {user: Look after compact}
  - tools: [{Bash: {command: ./job build}, output: ok}]
  - tools: [{Read: {file_path: ~/notes/a.txt}}]
  - {claude: Seen.}
  - {user: Set up for clear}
  - tools: [{Bash: {command: ./job grant}, output: ok}]
  - {claude: Ready.}
  - {user: /clear}
  - {user: Look after clear}
  - tools: [{Bash: {command: ./job build}, output: ok}]
  - tools: [{Read: {file_path: ~/notes/a.txt}}]
  - {claude: Seen.}
  - {user: Set up for resume}
  - tools: [{Bash: {command: ./job grant}, output: ok}]
  - {claude: Ready.}
  - {restart: resume}
  - {user: Look after resume}
  - tools: [{Bash: {command: ./job build}, output: ok}]
  - tools: [{Read: {file_path: ~/notes/a.txt}}]
  - {claude: Seen.}
  - {user: Set up for fork}
  - tools: [{Bash: {command: ./job grant}, output: ok}]
  - {claude: Ready.}
  - {restart: fork}
  - {user: Look after fork}
  - tools: [{Bash: {command: ./job build}, output: ok}]
  - tools: [{Read: {file_path: ~/notes/a.txt}}]
  - {claude: Seen.}
  - {user: Set up for new}
  - tools: [{Bash: {command: ./job grant}, output: ok}]
  - {claude: Ready.}
  - {restart: new}
  - {user: Look after new}
  - tools: [{Bash: {command: ./job build}, output: ok}]
  - tools: [{Read: {file_path: ~/notes/a.txt}}]
  - {claude: Seen.}
