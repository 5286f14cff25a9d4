"""Readers of a trace: diagnosis, coverage and comparison."""
