"""The first step of containment. It imports little, so that a command can take it before it loads the engine."""

from simulator.common.systems import IS_WINDOWS
from simulator.kernel import own_mounts
from simulator.session.options import Options


def prepare_containment(options: Options) -> None:
    """It must come before the process starts any thread. It forks, which is cheaper the less has been loaded."""
    if options.allows_overlay and not options.keep and not IS_WINDOWS:
        from simulator.sandbox.keeper_client import start_spare_keeper  # Windows lacks what it needs

        own_mounts.enter()
        start_spare_keeper()  # only now, or it would not see the overlays
