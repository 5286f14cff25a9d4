"""How Claude Code judges a shell command. Read `verdict.py` first."""
