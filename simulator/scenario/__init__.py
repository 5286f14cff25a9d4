"""Scenarios: the script for the person and the model, and how it is read from a file."""
