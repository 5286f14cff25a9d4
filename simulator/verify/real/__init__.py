"""The real side: a scripted model and a scripted person around Claude Code. All of it runs inside the seal."""
