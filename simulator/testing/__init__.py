"""Policy tests: running scenarios as a suite, explaining a failure, and writing the first ones."""
