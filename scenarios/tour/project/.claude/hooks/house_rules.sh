# SessionStart: plain text on stdout becomes part of Claude's context.
branch=$(git branch --show-current 2>/dev/null)
if [ -n "$branch" ]; then
  printf 'You are on the branch %s.\n' "$branch"
fi
printf 'Every change needs a line in CHANGELOG.md.\n'
