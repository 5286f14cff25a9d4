"""Claude Code's own files, read as Claude Code reads them, with a note of all that it would drop."""
