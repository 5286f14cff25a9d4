"""Stock sessions: steps that reach an event, and the probe that plays them against a policy."""

from simulator.analysis.probe.reaching import steps_reaching
from simulator.analysis.probe.samples import samples_for

__all__ = ["samples_for", "steps_reaching"]
