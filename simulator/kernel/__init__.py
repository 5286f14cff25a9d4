"""What the operating system offers for containment, and the keeper process that applies it.

The keeper starts once for each session, so nothing here imports more than a little of the standard library.
"""
