"""The engine: it plays a scenario against real hooks and produces a trace."""
