"""The same scenario with the policy off, to show beside the real run. No hook runs in it."""

from msgspec.structs import replace

from screens.app.model.workspace_keeper import WorkspaceKeeper
from screens.story.story import Story
from simulator.common.errors import InputError
from simulator.scenario.scenario import Scenario
from simulator.session.options import Options
from simulator.session.player import play


async def play_unguarded(scenario: Scenario, options: Options) -> Story | None:
    """None if it cannot be played that way. It has a workspace of its own."""
    keeper, options = WorkspaceKeeper(), replace(options, policy=False, keep=False, track_files=False)
    try:
        return Story(await play(scenario, options, await keeper.fresh(scenario, options)))
    except (InputError, OSError):
        return None
    finally:
        keeper.close()
