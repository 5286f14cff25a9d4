name: Guard rails
description: Dangerous commands are refused in their usual spellings, risky ones go to the person, and the rest pass.
project: project
standalone: true

files:
  notes.txt: |
    Never git push --force on a Friday.

session:
  permission_mode: default
  git: true

steps:
  - user: Get this branch ready and push it
    caption: One hook reads every shell command before it runs. It has three answers. Refuse, ask, or say nothing.
  - claude: Starting a branch for the release.
    tools:
      - Bash: git status --short
        output: ""
        caption: Most commands are none of its business.
        expect: allowed
      - Bash: git switch -c release
        output: Switched to a new branch 'release'
        git: {switch: release}
        caption: This one would interrupt you with a prompt. A second hook answers it, since a branch is easy to undo.
        expect: {by: approve_local_git.py}
  - claude: The remote has moved on, so I'll overwrite it.
    tools:
      - Bash: git push --force origin main
        caption: A force push is refused, and Claude is told what to do in its place.
        expect: {outcome: denied, by: guard_commands.py, claude_told: --force-with-lease}
  - claude: Trying it another way.
    tools:
      - Bash: sh -c 'git -C . push origin +main'
        caption: The guard parses the command, so another spelling gets the same answer.
        expect: denied
  - each:
      Bash:
        - git push -uf origin main
        - git fetch && GIT_TRACE=1 /usr/bin/git push --force
        - git commit --no-verify -m wip
        - rm -rf ../elsewhere
        - cd .. && rm -fr *
        - rm -r .git
    caption: A table holds the guard to its word, a line for each command.
    expect: denied
  - tools:
      - Bash: grep "git push --force" notes.txt
        output: Never git push --force on a Friday.
        caption: To mention a dangerous command is not to run it. A guard that cries wolf gets switched off.
        expect: allowed
  - claude: I'll leave the push to you.

  - user: Then just start again from a clean slate
  - claude: Resetting the branch.
    tools:
      - Bash: git reset --hard HEAD
        answer: deny
        caption: Sometimes this is right, so the guard hands the decision to the person, with the reason.
        expect: {outcome: asked, by: guard_commands.py, person_told: not committed}
