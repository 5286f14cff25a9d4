"""What every package may use: the tables of events and models, and helpers for text, JSON, YAML and files."""
