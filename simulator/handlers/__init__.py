"""Runs each type of handler. `runners.py` lists them."""
