"""Stock steps and calls that reach each event, for the probe, `init` and `fire`."""
