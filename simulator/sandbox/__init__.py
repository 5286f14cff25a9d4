"""Containment: it keeps what hooks do from outlasting a run. `sandbox.py` is the way in."""
