"""Fits the stock steps that reach an event to one project."""

from pathlib import Path

from simulator.common.javascript import Json
from simulator.configuration.document import as_object, read_object
from simulator.scenario.stock.calls import PROMPTING

_LOCAL_SETTINGS = ".claude/settings.local.json"


def calls_in(part: Json) -> list[Json]:
    """Every call in order, those of subagents too."""
    calls = (call for step in part.get("steps", ()) for call in step.get("tools", ()))
    return [found for call in calls for found in (call, *calls_in(call))]


def fitted(part: Json, project: Path) -> Json:
    """The project's own skills and agents are used, and not stand-ins of the same name."""
    files = {name: content for name, content in part["files"].items() if not _is_defined(name, project)}
    # Where only shared settings load, local ones are watched only if the scenario brings them.
    if any(_LOCAL_SETTINGS in step.get("write", ()) for step in part["steps"]):
        files[_LOCAL_SETTINGS] = {}
    # Claude Code's own sandbox would let the command that is there to bring a prompt run without one.
    if has_sandbox(project):
        for given in (as_object(call.get("Bash")) for call in calls_in(part)):
            if given.get("command") == PROMPTING:
                given["dangerouslyDisableSandbox"] = True
    return part | {"files": files}


def has_sandbox(project: Path) -> bool:
    """Whether its shared settings turn on Claude Code's own."""
    return bool(as_object(read_object(project / ".claude/settings.json").get("sandbox")).get("enabled"))


def _is_defined(name: str, project: Path) -> bool:
    is_skill = name.startswith(".claude/commands/") and (project / ".claude/skills" / Path(name).stem).is_dir()
    return is_skill or (name.startswith(".claude/") and (project / name).is_file())
