# SessionStart, after a compaction or a resume: gives Claude the facts, fresh, that a summary may have lost.
# PreCompact cannot do this, because it comes before the context is emptied.
cd "$CLAUDE_PROJECT_DIR" || exit 0
if branch=$(git branch --show-current 2>/dev/null); then
  printf 'Branch: %s\nChanged and not committed:\n' "$branch"
  git status --short | head -n 30
fi
if [ -f PLAN.md ]; then
  printf 'Still to do, from PLAN.md:\n'
  grep -F -e '- [ ]' PLAN.md | head -n 30
fi
