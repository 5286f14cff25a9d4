"""A handler's `if`. It looks like a permission rule, but is narrower, and errs towards running the hook."""

import re
from pathlib import Path
from typing import NamedTuple

from simulator.common.events import Event
from simulator.common.javascript import Json
from simulator.configuration.globs import path_matches
from simulator.configuration.places import Places
from simulator.permissions.rules import Rule, command_matches, wildcard_matches
from simulator.permissions.shell import split
from simulator.tools.catalog import PATH_KEYS, names_of


class Passage(NamedTuple):
    passes: bool
    why: str = ""  # why not; or, if it passes, why that is only for want of certainty


def try_condition(condition: str, event: Event, payload: Json, places: Places) -> Passage:
    if not condition:
        return Passage(True)
    if not event.is_about_a_call:  # other-events-ignore-matchers-and-never-pass-if
        return Passage(False, f"`if` never passes on {event.name}, which is not about one tool call")
    rule, tool, given = Rule.parse(places.relocate(condition)), payload["tool_name"], payload["tool_input"]
    miss = Passage(False, f"if {condition} does not match this call")
    if rule.tool not in names_of(tool):  # if-names-one-tool
        return Passage(False, f"if {condition} does not name {tool}")
    if rule.pattern is None:
        return Passage(True)
    if tool == "Bash":
        return _try_command(rule.pattern, str(given.get("command", ""))) or miss
    if path := next((given[key] for key in PATH_KEYS if key in given and not tool.startswith("mcp__")), None):
        where = {"cwd": Path(payload["cwd"]), "home": places.home, "project": places.project}
        return Passage(True) if path_matches(rule.pattern, Path(str(path)), any_depth=False, **where) else miss
    if tool in ("Glob", "Grep"):
        return Passage(True) if wildcard_matches(rule.pattern, str(given.get("pattern"))) else miss
    # if-cannot-select-a-domain-or-an-mcp-server
    return Passage(False, f"`if` cannot look at the input of {tool}, so {condition} never passes")


def _try_command(pattern: str, text: str) -> Passage | None:
    """It passes if any subcommand matches, or might.

    if-bash-checks-each-subcommand, if-bash-runs-when-it-cannot-be-sure
    """
    line = split(text)
    for command in line.commands:
        if any(command_matches(pattern, " ".join(words)) for words in (command.words, command.unwrapped(warily=True))):
            return Passage(True)
    if line.broken:
        return Passage(True, "the command does not parse")
    if any(command.name_unknown for command in line.commands):
        return Passage(True, "the command's name is not known until it runs")
    # if-spares-only-a-name-with-a-wildcard-and-one-command
    names_only_a_command = re.fullmatch(r"[^\s*]+[ :]?\*", pattern)
    is_alone = sum(not command.substituted for command in line.commands) <= 1
    if (line.expands and not names_only_a_command) or (line.substitutes and not (names_only_a_command and is_alone)):
        return Passage(True, "the command holds a substitution or a variable")
    return None
