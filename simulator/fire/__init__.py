"""`hooksim fire`: one event on request."""
