description: Everyday git work meets a mix of allow, ask and deny rules from the user and the project.
project: none
session:
  mode: print
  permission_mode: default
  git: true
  env:
    GIT_AUTHOR_NAME: Dev
    GIT_AUTHOR_EMAIL: dev@example.com
    GIT_COMMITTER_NAME: Dev
    GIT_COMMITTER_EMAIL: dev@example.com
files:
  .claude/settings.json:
    permissions:
      allow:
      - Edit
      - Bash(git *)
      ask:
      - Bash(git rebase *)
      deny:
      - Bash(git push --force*)
      - Bash(git branch -D *)
    hooks:
      PreToolUse:
      - matcher: Bash
        hooks:
        - type: command
          command: '"$CLAUDE_PROJECT_DIR"/.claude/hooks/deny.sh'
          if: Bash(git commit*--no-verify*)
        - type: command
          command: '"$CLAUDE_PROJECT_DIR"/.claude/hooks/seen.sh merge'
          if: Bash(git merge *)
  ~/.claude/settings.json:
    permissions:
      deny:
      - Bash(git config --global *)
    hooks:
      PreToolUse:
      - matcher: Bash
        hooks:
        - type: command
          command: '"$HOME"/.claude/hooks/danger.sh'
  .claude/hooks/deny.sh: |
    #!/bin/sh
    input=$(cat)
    get() { printf %s "$input" | jq -r "$1"; }
    echo '{"hookSpecificOutput": {"hookEventName": "PreToolUse", "permissionDecision": "deny", "permissionDecisionReason": "MK_NOT_HERE: the policy forbids this"}}'
  .claude/hooks/seen.sh: |
    #!/bin/sh
    input=$(cat)
    get() { printf %s "$input" | jq -r "$1"; }
    echo "$1: $(get '.tool_input.command // .tool_input.file_path // .tool_name' | head -1)" >> "$MARKS"
  ~/.claude/hooks/danger.sh: |
    #!/bin/sh
    input=$(cat)
    get() { printf %s "$input" | jq -r "$1"; }
    if get .tool_input.command | grep -Eq 'rm -rf|reset --hard|push.* (-f|--force)|chmod 777'; then echo "MK_DANGER: that cannot be undone" >&2; exit 2; fi
  README.md: |
    # Handbook

    See [setup](docs/setup.md).
  docs/setup.md: |
    # Setup

    Install teh tool.
    See [usage](usage.md).
  docs/usage.md: |
    # Usage

    Run teh tool. TODO: examples
  docs/release notes.md: |
    # Notes
  CHANGELOG.md: |
    # Changelog

    ## Unreleased
steps:
- user: Move my change to a branch and merge it
- tools:
  - Read:
      file_path: ${PROJECT}/docs/usage.md
- tools:
  - Edit:
      file_path: ${PROJECT}/docs/usage.md
      old_string: ' TODO: examples'
      new_string: ''
- tools:
  - Bash:
      command: git stash -q && git stash list | wc -l
    output: '1'
- tools:
  - Bash:
      command: git switch -q -c docs && git stash pop -q
    git:
      switch: docs
- tools:
  - Bash:
      command: git commit -qam "Drop the note" --no-verify
- tools:
  - Bash:
      command: git commit -qam "Drop the note"
    git:
      add:
      - docs/usage.md
      commit: Drop the note
- tools:
  - Bash:
      command: git --no-pager log --format="%an %s" -1
    output: Dev Drop the note
- tools:
  - Bash:
      command: git diff $(git merge-base HEAD HEAD~1)..HEAD --stat
- tools:
  - Bash:
      command: git rebase HEAD~1
- tools:
  - Bash:
      command: git checkout -q - && git merge -q --ff-only docs
- tools:
  - Bash:
      command: git branch -D docs
- tools:
  - Bash:
      command: git show HEAD:docs/usage.md | head
    output: |-
      # Usage

      Run teh tool.
- tools:
  - Bash:
      command: GIT_PAGER=cat git blame -s docs/usage.md | wc -l
- claude: Merged.
