"""Plays a scenario through the real Claude Code and through the engine, and compares what they do."""
