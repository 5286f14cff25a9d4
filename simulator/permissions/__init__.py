"""Whether a call may run: rules, modes and Claude Code's own checks. Nothing here changes anything."""
