"""Real sessions: finding Claude Code's transcripts, and turning one into a scenario."""
