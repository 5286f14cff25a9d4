"""`hooksim check`: the diagnosis of a policy as it is written, and the probe that plays it."""
