"""From an event to its outcome: select the hooks, run them, read their output, and merge it."""
