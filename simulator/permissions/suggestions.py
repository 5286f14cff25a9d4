"""The entries of PermissionRequest's permission_suggestions (suggestions-depend-on-the-tool)."""

import re
from pathlib import Path

from simulator.common.javascript import Json
from simulator.permissions.shell import Command

ACCEPT_EDITS: Json = {"type": "setMode", "mode": "acceptEdits", "destination": "session"}


def allow_rules(tool: str, patterns: list[str] | None = None, destination: str = "localSettings") -> Json:
    rules = [{"toolName": tool, "ruleContent": pattern} for pattern in patterns] if patterns else [{"toolName": tool}]
    return {"type": "addRules", "rules": rules, "behavior": "allow", "destination": destination}


def add_folder(folder: Path) -> Json:
    return {"type": "addDirectories", "directories": [str(folder)], "destination": "session"}


def allow_reading(path: Path) -> Json:
    return allow_rules("Read", [f"/{path if path.is_dir() else path.parent}/**"], "session")


def pattern_for(command: Command) -> str:
    has_subcommand = len(command.words) > 1 and re.fullmatch(r"[a-z][a-z0-9]*(-[a-z0-9]+)*", command.words[1])
    return f"{' '.join(command.words[:2])} *" if has_subcommand and not command.assignments else command.text
