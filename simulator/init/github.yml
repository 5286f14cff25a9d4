# Checks and tests this project's Claude Code hooks, and says on a pull request what it changes about them.
name: hooksim

on:
  pull_request:
  push:
    branches: [@BRANCH@]

permissions: {}

jobs:
  # This job runs the hooks of whoever opened the pull request, so it gets no secret and cannot write.
  hooks:
    runs-on: ubuntu-latest
    timeout-minutes: 20
    permissions:
      contents: read
    defaults:
      run:
        working-directory: @PROJECT@
    steps:
      - uses: actions/checkout@v6
        with:
          fetch-depth: 2
          persist-credentials: false
      - uses: actions/setup-python@v6
        with:
          python-version: "3.13"
      - name: Install hooksim
        env:
          HOOKSIM_SOURCE: @SOURCE@
        run: python -m pip install "$HOOKSIM_SOURCE"
      # Install here whatever your hooks need, and fill their caches: under hooksim they cannot download.
      - name: Check
        run: hooksim check --probe --format github
      - name: Test
        if: ${{ !cancelled() }}
        run: @TEST@
      # A pull request is checked out as a merge, whose first parent is the branch that it goes into.
      # This step fails if the change opens a hole in the policy.
      - name: Compare
        if: ${{ !cancelled() && github.event_name == 'pull_request' }}
        run: |
          set -o pipefail
          hooksim compare --against HEAD^ --audit --format markdown | tee "$RUNNER_TEMP/comparison.md" >> "$GITHUB_STEP_SUMMARY"
      - uses: actions/upload-artifact@v7
        if: ${{ !cancelled() && github.event_name == 'pull_request' }}
        with:
          name: comparison
          path: ${{ runner.temp }}/comparison.md
          retention-days: 1

  # This job can write, so it runs none of the project's code. A fork's comparison is only in the run's summary.
  comment:
    needs: hooks
    if: ${{ !cancelled() && github.event.pull_request.head.repo.full_name == github.repository }}
    runs-on: ubuntu-latest
    timeout-minutes: 5
    permissions:
      pull-requests: write
    steps:
      - uses: actions/download-artifact@v8
        with:
          name: comparison
      - name: Post the comparison, or bring the last one up to date
        env:
          GH_TOKEN: ${{ github.token }}
          NUMBER: ${{ github.event.pull_request.number }}
        run: |
          { echo '<!-- hooksim -->'; head -c 60000 comparison.md; } > comment.md
          ours='.[] | select(.user.type == "Bot" and (.body | startswith("<!-- hooksim -->"))) | .id'
          issues="repos/$GITHUB_REPOSITORY/issues"
          last=$(gh api --paginate "$issues/$NUMBER/comments" --jq "$ours" | tail -n 1)
          if [ -n "$last" ]; then
            gh api --silent --method PATCH "$issues/comments/$last" --field body=@comment.md
          else
            gh api --silent "$issues/$NUMBER/comments" --field body=@comment.md
          fi
