"""For maintainers: permission verdicts of the real Claude Code, recorded in bulk. `make verdicts` runs it."""
