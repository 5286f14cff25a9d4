"""What each tool does once it is allowed. To give a tool consequences, write them and list them here."""

from collections.abc import Awaitable, Callable

from simulator.session.actions import (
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
from simulator.session.use import Use
from simulator.tools.catalog import mcp_server
from simulator.tools.files import Impossible
from simulator.tools.results import Result

_ACTIONS: dict[str, Callable[[Use], Awaitable[Result]]] = {
    "Bash": shell.run,
    "Read": files.read,
    **dict.fromkeys(("Write", "Edit", "NotebookEdit"), files.change),
    **dict.fromkeys(("Glob", "Grep"), searches.find),
    "WebFetch": scripted.fetch,
    "WebSearch": scripted.search,
    "Agent": agents.launch,
    "SubagentHandback": agents.hand_back,
    "Skill": forks.invoke,
    "TaskCreate": tasks.create,
    "TaskUpdate": tasks.update,
    "TaskGet": tasks.get,
    "TaskList": tasks.list_all,
    "TodoWrite": tasks.write_todos,
    "CronCreate": crons.create,
    "CronDelete": crons.delete,
    "EnterWorktree": worktrees.enter,
    "ExitWorktree": worktrees.leave,
    "EnterPlanMode": plans.enter,
    "ExitPlanMode": plans.leave,
    "AskUserQuestion": plans.ask,
}
# Each gives the error for a call that is refused before PreToolUse.
_OBSTACLES: dict[str, Callable[[Use], str | None]] = {
    **dict.fromkeys(("Write", "Edit", "NotebookEdit"), files.obstacle_to_changing),
    "Read": files.obstacle_to_reading,
    "WebSearch": scripted.obstacle_to_searching,
    "Skill": skills.obstacle,
    "ExitWorktree": worktrees.obstacle,
    "ExitPlanMode": plans.obstacle,
}


def obstacle_to(use: Use) -> str | None:
    """A call from a real session got past these at the time."""
    check = _OBSTACLES.get(use.tool.name)
    return check(use) if check and use.call.recorded is None else None


async def perform(use: Use) -> Result:
    is_mcp = mcp_server(use.tool.name)
    if use.call.error is not None and not is_mcp:
        return Result(error=use.call.error)
    try:
        result = await _ACTIONS.get(use.tool.name, scripted.call_server if is_mcp else scripted.play)(use)
    except Impossible as error:
        if use.call.recorded is None:
            return Result(error=str(error))
        use.note(f"The recorded result stands in. Here: {str(error).splitlines()[0]}")
        result = Result(use.call.recorded, use.call.output)
    result.wrote += files.apply_side_effects(use)
    return result
