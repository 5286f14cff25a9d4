"""Claude Code's tools: what they take, and what they give back."""
