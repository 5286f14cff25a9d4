name: Hooks that check themselves
description: Claude writes a hook with a common mistake, is told of it at once, and mends it.
project: project
standalone: true

files:
  .claude/settings.local.json: {}

session:
  permission_mode: default

steps:
  - user: Add a hook that logs every git push
    caption: Claude writes most hooks, and a wrong one fails silently. This policy checks each as it is written.
  - claude: I'll add it to the local settings.
    tools:
      - Write:
          file_path: .claude/settings.local.json
          content: |
            {"hooks": {"PostToolUse": [{"matcher": "bash", "hooks": [{"type": "command", "command": "cat >> pushes.log"}]}]}}
        caption: Matchers are case-sensitive, so this hook would never run. hooksim says so before Claude goes on.
        expect: {claude_told: [finds mistakes, settings.local.json:1]}
  - claude: The matcher must be spelt Bash. I'll narrow it to pushes too.
    tools:
      - Edit:
          file_path: .claude/settings.local.json
          old_string: '"bash", "hooks": [{'
          new_string: '"Bash", "hooks": [{"if": "Bash(git push *)", '
        caption: Now it finds nothing, and points Claude to the skill for proving a hook.
        expect: {claude_told: [finds no mistake, prove-a-hook]}
      - Write: {file_path: notes.md, content: "Pushes are logged.\n"}
        caption: Any other file is none of its business.
        expect: {claude_not_told: hooksim check}
  - claude: The hook is in place.
  - user: Push it
  - tools:
      - Bash: git push
        expect: {fired: pushes.log}
  - claude: Pushed, and logged.
