description: --init-only fires Setup and SessionStart, and has no conversation.
project: none
session:
  mode: print
  setup: init-only
files:
  CLAUDE.md: |
    x
steps:
- wait: 2
