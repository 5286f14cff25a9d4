"""This release of hooksim, and the release of Claude Code whose behaviour it mirrors."""

HOOKSIM = "0.10.0"
CLAUDE_CODE = "2.1.358"
