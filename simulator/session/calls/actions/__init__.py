"""What each tool does once it is allowed. A file's actions are registered by its import here."""

from simulator.session.calls.actions import (  # noqa: F401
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
from simulator.session.calls.actions.edit_diff import edit_diff, texts_before
from simulator.session.calls.actions.registry import action, obstacle
from simulator.session.calls.actions.stale_hint import stale_hint
from simulator.session.calls.tool_call import ToolCall
from simulator.tools.catalog import mcp_server
from simulator.tools.files import Impossible
from simulator.tools.results import Result


def obstacle_to(call: ToolCall) -> str | None:
    """A call from a real session got past these at the time."""
    check = obstacle.get(call.tool.name)
    return check(call) if check and call.scripted.recorded is None else None


async def perform(call: ToolCall) -> Result:
    is_mcp = mcp_server(call.tool.name)
    if call.scripted.error is not None and not is_mcp:
        return Result(error=call.scripted.error)
    try:
        result = await action.get(call.tool.name, scripted.call_server if is_mcp else scripted.play)(call)
    except Impossible as error:
        if call.scripted.recorded is None:
            return Result(error=str(error))
        call.note(f"The recorded result stands in. Here: {str(error).splitlines()[0]}")
        result = Result(call.scripted.recorded, call.scripted.output)
    before = texts_before(call)
    result.wrote += files.apply_side_effects(call)
    if before and isinstance(result.response, dict):
        result.response = result.response | edit_diff(call, before)
    if call.scripted.recorded is None and isinstance(result.response, dict):
        result.response = result.response | stale_hint(call)
    return result
