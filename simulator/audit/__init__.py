"""`hooksim audit`: tries what a policy refuses in other ways, to see whether Claude could get round it."""
