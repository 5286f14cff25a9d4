"""Whether a trace bears out a scenario's expectations, written and implied."""
