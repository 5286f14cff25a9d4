"""The record of a real session: its transcript and debug log, read as a trace. Nothing runs, and nothing is written.

`sources` puts the lines of all its files in order, `clues` finds what each says of hooks, a `Firing` gathers the clues
to one event, and `reader` and `thread` put those among the prompts and calls.
"""
