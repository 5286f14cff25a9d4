"""A tool call, from its admission to its result. `batch.run_batch` is the way in."""
