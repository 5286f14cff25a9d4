"""`hooksim test`: running scenarios as a suite, and explaining a failure."""
