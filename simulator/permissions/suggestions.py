"""The entries of PermissionRequest's permission_suggestions (suggestions-depend-on-the-tool)."""

import os
import re
from pathlib import Path

from simulator.common.javascript import Json
from simulator.permissions.bash.resolution import UNKNOWN
from simulator.permissions.bash.variables import is_harmless
from simulator.permissions.shell import Command

ACCEPT_EDITS: Json = {"type": "setMode", "mode": "acceptEdits", "destination": "session"}
_RUN_ANYTHING = ("bash", "doas", "env", "nice", "nohup", "sh", "stdbuf", "sudo", "time", "timeout", "xargs", "zsh")
_MOST_RULES = 5


def allow_rules(tool: str, patterns: list[str] | None = None, destination: str = "localSettings") -> Json:
    rules = [{"toolName": tool, "ruleContent": pattern} for pattern in patterns] if patterns else [{"toolName": tool}]
    return {"type": "addRules", "rules": rules, "behavior": "allow", "destination": destination}


def add_folder(folder: Path) -> Json:
    return {"type": "addDirectories", "directories": [str(folder)], "destination": "session"}


def allow_reading(path: Path) -> Json:
    return allow_rules("Read", [f"/{path if os.path.isdir(path) else path.parent}/**"], "session")


def pattern_for(command: Command) -> str:
    """With a wildcard if its second word looks like a subcommand, unless it would then allow any program."""
    words = command.words
    is_plain = len(words) > 1 and all(map(is_harmless, command.assignments)) and words[0] not in _RUN_ANYTHING
    if is_plain and re.fullmatch(r"[a-z][a-z0-9]*(-[a-z0-9]+)*", words[1]):
        return f"{words[0]} {words[1]} *"
    return command.text.replace(UNKNOWN, "…")


def for_a_line(parts: list[tuple[Command, list[Json] | None]]) -> list[Json]:
    """From what is offered for each command of it, or None for one that is allowed. A pipe starts a new entry."""
    stretches: list[list[tuple[Command, list[Json]]]] = [[]]
    for command, offers in parts:
        if command.piped:
            stretches.append([])
        if offers is not None:
            stretches[-1].append((command, offers))
    return [offer for asking in stretches if asking for offer in _for_a_chain(asking)]


def _for_a_chain(asking: list[tuple[Command, list[Json]]]) -> list[Json]:
    """If several commands ask and one of them lacks a rule, one entry has a rule for each."""
    offered = [[rule for offer in offers for rule in offer.get("rules", ())] for _, offers in asking]
    if len(asking) == 1 or not any(offered):
        return asking[0][1]
    rules: list[Json] = []
    for (command, _), own in zip(asking, offered, strict=True):
        rules += [rule for rule in own or allow_rules("Bash", [pattern_for(command)])["rules"] if rule not in rules]
    return [allow_rules("Bash") | {"rules": rules[:_MOST_RULES]}]
