"""The operating-system sandbox behind `--isolate`."""

from simulator.sandbox.sandbox import Sandbox

__all__ = ["Sandbox"]
