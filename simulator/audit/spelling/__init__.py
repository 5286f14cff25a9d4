"""Other ways to write a call that are surely the same deed. Nothing here runs one, or knows of a policy."""
