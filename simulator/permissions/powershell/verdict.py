"""Judges a PowerShell line: by rules for the tool and for its files, and then by whether each command only reads."""

import re
from itertools import pairwise
from pathlib import Path

from simulator.common.modes import Behavior
from simulator.permissions import shell, suggestions
from simulator.permissions.bash.reading import only_reads
from simulator.permissions.policy import Judgement, PermissionPolicy
from simulator.permissions.powershell.line import Command, Line, split
from simulator.permissions.rules import Rule

_READ_FILES = """
    get-childitem get-content get-item get-itemproperty get-itempropertyvalue get-filehash get-acl test-path
    resolve-path convert-path select-string format-hex set-location push-location
""".split()  # noqa: SIM905
_ONLY_READ = """
    arp compare-object convertfrom-json convertto-csv convertto-html convertto-json convertto-xml findstr
    format-custom format-list format-table format-wide get-alias get-computerinfo get-culture get-date get-dnsclient
    get-history get-host get-location get-member get-netadapter get-netipaddress get-netroute get-psdrive
    get-psprovider get-random get-timezone get-uiculture get-unique get-uptime get-winevent getmac group-object
    hostname ipconfig join-path join-string measure-object netstat out-host out-null out-string pop-location
    select-object sort-object split-path start-sleep systeminfo tasklist tree ver where-object whoami
    write-host write-output
""".split()  # noqa: SIM905
_PASS_AS_EDITS = ("set-content", "add-content", "clear-content", "remove-item")
_CHANGE_FILES = (*_PASS_AS_EDITS, "new-item", "copy-item", "move-item", "out-file", "export-csv", "expand-archive")
_TAKE_FILES = (*_READ_FILES, *_CHANGE_FILES)
_JUDGED_AS_IN_BASH = ("git", "docker")
_TAKE_NO_PATH = r"-(value|pattern|filter|include|exclude|encoding|tail|totalcount|depth|algorithm|itemtype|context)"


def judge_powershell(policy: PermissionPolicy, text: str) -> Judgement:
    line = split(text)
    files = [(tool, name) for command in line.commands for tool, name in _files_of(command)]
    files += [("Edit", name) for name in line.written]
    by_file = (policy.find_for_path("deny", tool, _path(policy, name)) for tool, name in files)
    if rule := _rule_for(policy, "deny", line.commands) or next(filter(None, by_file), None):
        return Judgement.of_rule("deny", rule)
    if rule := _rule_for(policy, "ask", line.commands):
        return Judgement.of_rule("ask", rule)
    offers = [suggestions.allow_rules("PowerShell", [text])]
    if protected := [name for tool, name in files if tool == "Edit" and policy.is_protected(_path(policy, name))]:
        return Judgement.ask(f"{protected[0]} is in a protected place", offers, sensitive=True)
    objections = (_objection(policy, command) for command in line.commands)
    if why := _doubt(line) or next(filter(None, objections), None):
        return Judgement.ask(why, offers)
    if rule := _rule_for(policy, "allow", line.commands):
        return Judgement.of_rule("allow", rule)
    is_an_edit = any(tool == "Edit" for tool, _ in files)
    return Judgement.allow(f"{policy.mode} mode allows edits inside the project" if is_an_edit else "it only reads")


def _rule_for(policy: PermissionPolicy, behavior: Behavior, commands: list[Command]) -> Rule | None:
    return policy.find(behavior, "PowerShell", lambda rule: any(one.matches(rule.pattern or "") for one in commands))


def _doubt(line: Line) -> str | None:
    if line.is_broken or line.obstacle:
        return f"the command cannot be checked before it runs: it has {line.obstacle or 'a syntax error'}"
    if len(line.commands) > 1 and any(
        command.name in ("set-location", "push-location", "pop-location") for command in line.commands
    ):
        return "it changes folder, and also does something else"
    return "it redirects to a file" if line.written else None


def _objection(policy: PermissionPolicy, command: Command) -> str | None:
    if command.piped and command.name in _TAKE_FILES:
        return f"{command.words[0]} takes its files from a pipe"
    for tool, name in _files_of(command):
        if re.search(r"[*?,]|^\w+:", name):
            return f"what {name} names is known only when it runs"
        if not (policy.may_read if tool == "Read" else policy.is_inside)(_path(policy, name)):
            return f"{name} is outside the working folders"
        if tool == "Edit" and not (policy.accepts_edits or policy.find_for_path("allow", tool, _path(policy, name))):
            return f"it changes `{name}`"
    if command.name in (*_READ_FILES, *_ONLY_READ) or _rule_for(policy, "allow", [command]):
        return None
    words = [word if word.startswith("-") else word.lower() for word in command.words]
    if command.name in _JUDGED_AS_IN_BASH and only_reads(shell.Command(words, " ".join(words))):
        return None
    is_accepted = policy.accepts_edits and command.name in _PASS_AS_EDITS and _files_of(command)
    return None if is_accepted else f"no rule allows `{' '.join(command.words)}`"


def _files_of(command: Command) -> list[tuple[str, str]]:
    """Each with the tool whose rules govern it."""
    if command.name not in _TAKE_FILES:
        return []
    words = [part for word in command.words for part in (word.split(":", 1) if word.startswith("-") else [word])]
    pairs = pairwise(words)
    names = [
        word for before, word in pairs if not (word.startswith("-") or re.fullmatch(_TAKE_NO_PATH, before.lower()))
    ]
    if command.name == "select-string" and "-pattern" not in map(str.lower, words):
        names = names[1:]
    elif command.name in ("set-content", "add-content"):
        names = names[:1]
    return [("Read" if command.name in _READ_FILES else "Edit", name) for name in names if "$" not in name]


def _path(policy: PermissionPolicy, name: str) -> Path:
    return policy.configuration.places.expand(name.replace("\\", "/"), policy.cwd)
