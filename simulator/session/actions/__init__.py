"""What each tool does once it is allowed. A file's actions are registered by its import here."""

from simulator.session.actions import (  # noqa: F401
    agents,
    crons,
    files,
    forks,
    plans,
    scripted,
    searches,
    shell,
    skills,
    tasks,
    worktrees,
)
from simulator.session.actions.registry import action, obstacle
from simulator.session.use import Use
from simulator.tools.catalog import mcp_server
from simulator.tools.files import Impossible
from simulator.tools.results import Result


def obstacle_to(use: Use) -> str | None:
    """A call from a real session got past these at the time."""
    check = obstacle.get(use.tool.name)
    return check(use) if check and use.call.recorded is None else None


async def perform(use: Use) -> Result:
    is_mcp = mcp_server(use.tool.name)
    if use.call.error is not None and not is_mcp:
        return Result(error=use.call.error)
    try:
        result = await action.get(use.tool.name, scripted.call_server if is_mcp else scripted.play)(use)
    except Impossible as error:
        if use.call.recorded is None:
            return Result(error=str(error))
        use.note(f"The recorded result stands in. Here: {str(error).splitlines()[0]}")
        result = Result(use.call.recorded, use.call.output)
    result.wrote += files.apply_side_effects(use)
    return result
