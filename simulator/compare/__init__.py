"""The other side of a comparison: a workspace's project under the policy of a git revision, or of another folder."""

from simulator.compare.sources import ProjectVersion, open_source
from simulator.compare.swap import Swapped, swap_policy

__all__ = ["ProjectVersion", "Swapped", "open_source", "swap_policy"]
