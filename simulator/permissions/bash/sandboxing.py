"""Claude Code's own sandbox, in which a command needs no rule (the-sandbox-lets-bash-run-without-a-prompt)."""

import re

from simulator.common.javascript import Json
from simulator.common.wording import one_line
from simulator.permissions.bash import variables
from simulator.permissions.bash.hazards import runs_other_commands
from simulator.permissions.bash.matching import texts_to_restrict
from simulator.permissions.bash.resolution import Resolution
from simulator.permissions.policy import PermissionPolicy
from simulator.permissions.rules import command_matches
from simulator.permissions.shell import Command, Line, split

_LOOKS_ASSIGNED = re.compile(r"(?!-).*(\w=|=.*[$`{*])", re.DOTALL)


def runs_freely_in_sandbox(policy: PermissionPolicy, given: Json, resolution: Resolution) -> bool:
    """If not, it is judged as it would be with no sandbox. It is assumed that the sandbox can start."""
    settings = policy.configuration.settings
    if not settings.sandbox_skips_prompts:
        return False
    if given.get("dangerouslyDisableSandbox") and settings.get("sandbox", "allowUnsandboxedCommands") is not False:
        return False
    line = split(given["command"])
    excluded = [str(pattern) for pattern in settings.joined("sandbox", "excludedCommands") or ()]
    is_bare = not (line.written or line.read) and "$(" not in given["command"]
    is_excluded = is_bare and all(_matches_any(command, excluded) for command in line.commands)
    return policy.mode != "plan" and not is_excluded and _is_plain_enough(line, resolution)


def _matches_any(command: Command, patterns: list[str]) -> bool:
    return any(command_matches(pattern, text) for pattern in patterns for text in texts_to_restrict(command))


def _is_plain_enough(line: Line, resolution: Resolution) -> bool:
    """The sandbox cannot stop a line from steering the shell, or from removing the wrong thing in the project."""
    programs = {command.unwrapped()[0] for command in line.commands if command.words}
    removes = not programs.isdisjoint(("rm", "rmdir"))
    if resolution.obstacle:
        hides_a_value = any("$(" in assignment for assignment in line.assignments)
        branches = line.has_control_flow or not programs.isdisjoint(("[", "[["))
        if not resolution.obstacle_is_a_value or branches or hides_a_value or removes:
            return False
    elif not all(map(variables.is_harmless, line.assignments)) or (removes and "cd" in programs):
        return False
    return not any(runs_other_commands(command) or _assignment_in(command) for command in line.commands)


def _assignment_in(command: Command) -> str:
    """A word that only looks like an assignment counts as one, unless it is an option."""
    words = [word for word in command.words if _LOOKS_ASSIGNED.match(word) and not word.startswith("$(cat")]
    return next((word for word in (*command.assignments, *words) if not variables.is_harmless(word)), "")


def why_not_spared(text: str) -> str:
    """For a line that asks although the sandbox skips prompts."""
    word = next(filter(None, map(_assignment_in, split(text).commands)), "")
    cause = f", since `{one_line(word, 40)}` looks like an assignment" if word else ""
    return f"Claude Code's sandbox does not skip this prompt{cause}"
