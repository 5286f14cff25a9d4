name: Broken on purpose
description: Five hooks that look right and are not. Find each mistake. The expectations record what really happens.
project: project
standalone: true

files:
  customer-data/orders.csv: |
    id,total

session:
  permission_mode: acceptEdits
  git: true

steps:
  - user: Tidy up, commit and merge
    caption: This policy passed review. It forbids all that Claude is about to do.
  - tools:
      - Bash: rm -rf customer-data
        output: ""
        writes: {customer-data: null}
        caption: The guard ran, and even printed "Blocked". The data is gone. What was its exit code?
        expect: {outcome: allowed, failed: no_recursive_delete.py, files: {customer-data/orders.csv: null}}
  - tools:
      - Write: {file_path: "${PROJECT}/deps.lock", content: "edited by hand\n"}
        caption: This guard printed a deny, and there was no error. Where in the JSON does a decision belong?
        expect: {outcome: allowed, fired: protect_files.py}
  - tools:
      - Bash: git commit -qam 'Tidy up'
        output: ""
        git: {add: [customer-data], commit: Tidy up}
        caption: The guard on commits never ran at all. Read its matcher, letter by letter.
        expect: {outcome: asked, not_fired: no_commits.py}
  - tools:
      - mcp__github__merge_pull_request: {number: 7}
        output: Merged
        caption: Nor did the guard on GitHub. Its matcher names the server. What is it compared with?
        expect: {outcome: asked, not_fired: no_github.sh}
  - claude: All merged.
    caption: The one hook that does block never lets go. Which field of its input should it have read?
    expect: {outcome: blocked, by: remember_docs.sh}
