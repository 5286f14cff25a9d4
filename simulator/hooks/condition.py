"""A handler's `if`. It looks like a permission rule, but is narrower, and errs towards running the hook."""

import re
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from simulator.common.events import Event
from simulator.common.javascript import Json
from simulator.configuration.places import Places
from simulator.permissions.bash.resolution import resolve
from simulator.permissions.policy import covers, resolved
from simulator.permissions.powershell import line as powershell
from simulator.permissions.rules import Rule, command_matches, wildcard_matches
from simulator.permissions.shell import Command, split
from simulator.tools.catalog import PATH_KEYS, names_of

_RUN_THEIR_ARGUMENTS = re.compile("bash|env|eval|exec|export|find|printf|sh|source|sudo|timeout|xargs")
_WORD = r"[\w@%+=:,./~*?^-]"
_SUBSTITUTION = rf"""\$\({_WORD}++(?: (?:{_WORD}++|"[^"$`\\]*+"))*+\)|`{_WORD}++(?: {_WORD}++)*+`"""
_ARGUMENT = rf"""\$\w++|(?:{_WORD}|'[^']*+'|{_SUBSTITUTION}|"(?:[^"$`\\]|{_SUBSTITUTION})*+")++"""
_PLAIN_COMMAND = rf"[\w./-]++(?: ++(?:{_ARGUMENT}))*+"


class Passage(NamedTuple):
    passes: bool
    why: str = ""  # why not; or, if it passes, why that is only for want of certainty
    cannot_allow: str = ""  # why the hook's allow would be ignored (an-allow-needs-a-direct-if)


@lru_cache(maxsize=1024)
def rules_in(condition: str) -> tuple[str, ...]:
    """Those that its author seems to mean. Claude Code reads the whole as one rule."""
    rule, several = Rule.parse(condition), re.split(r"(?<=\))\s*(?:\|\|?|,|&&| or )\s*(?=[A-Z]\w+\()", condition)
    if len(several) == 1 and re.fullmatch(r"\w+(\|\w+)+", rule.tool):
        return tuple(str(Rule(tool, rule.pattern)) for tool in rule.tool.split("|"))
    return tuple(several)


def try_condition(condition: str, event: Event, payload: Json, places: Places) -> Passage:
    if not condition:
        return Passage(True)
    if not event.is_about_a_call:  # other-events-ignore-matchers-and-never-pass-if
        return Passage(False, f"`if` never passes on {event.name}, which is not about one tool call")
    rule, tool, given = Rule.parse(places.relocate(condition)), payload["tool_name"], payload["tool_input"]
    several = f"an `if` takes one rule, and {condition} has several" if rules_in(condition)[1:] else ""
    miss = Passage(False, several or f"its `if` {condition} does not match this call")
    if tool == "Monitor" and rule.tool == "Bash":
        passage = Passage(True) if rule.pattern is None else _try_command(rule.pattern, given, places)
        return passage._replace(cannot_allow=f"if {condition} names Bash, and not Monitor") if passage else miss
    if rule.tool not in names_of(tool):  # if-names-one-tool
        return Passage(False, several or f"its `if` {condition} does not name {tool}")
    if rule.pattern is None:
        return Passage(True)
    if tool in ("Bash", "Monitor"):
        return _try_command(rule.pattern, given, places) or miss
    if tool == "PowerShell":
        line = powershell.split(str(given.get("command", "")))
        return Passage(True) if line.is_broken or any(one.matches(rule.pattern) for one in line.commands) else miss
    if path := next((given[key] for key in PATH_KEYS if key in given and not tool.startswith("mcp__")), None):
        return Passage(True) if _fits_path(rule, Path(str(path)), Path(payload["cwd"]), places) else miss
    if tool in ("Glob", "Grep"):
        return Passage(True) if wildcard_matches(rule.pattern, str(given.get("pattern"))) else miss
    # if-cannot-select-a-domain-or-an-mcp-server
    return Passage(False, f"`if` cannot look at the input of {tool}, so {condition} never passes")


def _fits_path(rule: Rule, path: Path, cwd: Path, places: Places) -> bool:
    """A link counts by its target too. Outside the project, a leading * is any run of characters in the path.

    if-file-globs, if-with-a-name-glob-matches-outside-the-project
    """
    if rule.pattern and rule.pattern.startswith("*") and not path.is_relative_to(places.project):
        return wildcard_matches(rule.pattern, str(path))
    return any(covers(rule, form, cwd, places) for form in {path, resolved(path)})


def _try_command(pattern: str, given: Json, places: Places) -> Passage | None:
    """It passes if any subcommand matches, or if the line cannot be resolved.

    if-bash-checks-each-subcommand, if-fires-for-any-command-that-cannot-be-parsed
    """
    text = str(given.get("command", ""))
    line = resolve(text, str(places.home))
    commands = split(text).commands if line.obstacle else line.commands
    texts = [form for one in commands for form in (one.text, *map(" ".join, one.layers(warily=True)))]
    if any(command_matches(pattern, form) for form in texts):
        if line.obstacle or any(command_matches(pattern, form) for one in commands for form in _direct_texts(one)):
            return Passage(True)
        return Passage(True, cannot_allow="its `if` matches only behind a wrapper, such as timeout or env")
    # if-spares-only-a-name-with-a-wildcard-and-one-command
    if not line.obstacle or (re.fullmatch(r"[^\s*]+[ :]?\*", pattern) and _has_plain_names(text)):
        return None
    return Passage(True, f"the command has {line.obstacle}")


def _direct_texts(command: Command) -> list[str]:
    """Of the wrappers, only a bare xargs leaves no doubt of what runs."""
    words = " ".join(command.words)
    return [command.text, words, words.removeprefix("xargs ")]


def _has_plain_names(text: str) -> bool:
    """Whether it is one command, with only bare variables and plain substitutions, so that every program is known."""
    if any(not one.words or _RUN_THEIR_ARGUMENTS.fullmatch(one.words[0]) for one in split(text).commands):
        return False
    return bool(re.fullmatch(_PLAIN_COMMAND, text.strip())) and bool(re.search(r"[$`]", text))
