name: A tour of hooks
description: Five small hooks brief Claude, tidy a file, refuse a force push and send Claude back to work.
project: project
standalone: true

files:
  config.json: |
    {
      "retries": 1
    }
  CHANGELOG.md: |
    # Changes

session:
  permission_mode: acceptEdits
  git: true

steps:
  - user: Raise the retries to 3 and ship it
    caption: The person and Claude are scripted. The hooks are real, and one has already told Claude the house rules.
  - claude: Updating the configuration.
    tools:
      - Write: {file_path: "${PROJECT}/config.json", content: '{"retries":3}'}
        caption: PostToolUse fires after a tool has run, too late to block it. This hook tidies the file, in a throwaway copy.
        expect:
          files:
            config.json: {contains: '"retries": 3'}
  - claude: Checking the change, then pushing.
    tools:
      - Bash: git status --short
        output: " M config.json"
        caption: PreToolUse fires before a tool runs, and can deny the call. This hook has nothing against it, so it stays silent.
        expect: allowed
      - Bash: git push --force origin main
        caption: The PreToolUse hook denies this one with exit 2. The command never runs, and Claude reads why.
        expect: {outcome: denied, by: no_force_push.py, claude_told: --force-with-lease}
  - claude: The push was refused, so I'll leave that to you.
    caption: Stop fires when Claude is about to end its turn, and can send it back to work. Here the changelog has no entry.
    expect: {outcome: blocked, by: changelog_gate.py}
  - claude: Adding the entry.
    tools:
      - Edit: {file_path: "${PROJECT}/CHANGELOG.md", old_string: "# Changes\n", new_string: "# Changes\n\n- Retry three times.\n"}
        expect: allowed
  - claude: Retries are at 3, and the changelog says so.
    caption: Now the Stop hook lets go. Another sets the window's title, which Claude never sees.
    expect: {outcome: allowed, person_told: Claude is ready, claude_not_told: Claude is ready}

expect:
  claude_told: You are on the branch main
