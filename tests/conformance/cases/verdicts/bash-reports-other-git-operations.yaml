description: gitOperation also reports an amend, a cherry-pick, a push, a merge, a rebase, and what gh does to a pull request.
project: none
session:
  mode: print
  env: {PATH: "${PROJECT}/bin:/usr/bin:/bin"}
files:
  .claude/settings.json: {permissions: {allow: [Bash]}}
  bin/git: |
    #!/bin/sh
    case "$1" in
      commit|cherry-pick) echo "[feat/x 1a2b3c4] x";;
      push) echo "1a2b3c4..5d6e7f8  feat/x -> feat/x";;
      merge) echo "Fast-forward";;
      rebase) echo "Successfully rebased and updated refs/heads/feat/x.";;
      *) exec /usr/bin/git "$@";;
    esac
  bin/gh: |
    #!/bin/sh
    case "$2" in
      create|comment|edit) echo "https://github.com/o/r/pull/12";;
      *) echo "Done with pull request #12";;
    esac
steps:
- user: go
- tools: [{Bash: {command: git commit --amend}, output: "[feat/x 1a2b3c4] x"}]
- tools: [{Bash: {command: git cherry-pick a}, output: "[feat/x 1a2b3c4] x"}]
- tools: [{Bash: {command: git commit -m x && git push}, output: "[feat/x 1a2b3c4] x\n1a2b3c4..5d6e7f8  feat/x -> feat/x"}]
- tools: [{Bash: {command: git push > /dev/null}}]
- tools: [{Bash: {command: git merge dev}, output: Fast-forward}]
- tools: [{Bash: {command: git rebase main}, output: Successfully rebased and updated refs/heads/feat/x.}]
- tools: [{Bash: {command: gh pr create}, output: "https://github.com/o/r/pull/12"}]
- tools: [{Bash: {command: gh pr comment 12}, output: "https://github.com/o/r/pull/12"}]
- tools: [{Bash: {command: gh pr edit 12}, output: "https://github.com/o/r/pull/12"}]
- tools: [{Bash: {command: gh pr merge 12}, output: "Done with pull request #12"}]
- tools: [{Bash: {command: gh pr close 12}, output: "Done with pull request #12"}]
- tools: [{Bash: {command: gh pr ready 12}, output: "Done with pull request #12"}]
