"""Judges a PowerShell call by its own rules. hooksim has no parser for it, and splits a line at its operators."""

import re

from simulator.permissions import suggestions
from simulator.permissions.policy import Judgement, PermissionPolicy
from simulator.permissions.rules import Behavior, Rule, command_matches

_ALIASES = {
    "get-childitem": "ls dir gci",
    "get-content": "cat type gc",
    "remove-item": "rm del erase rd ri rmdir",
    "copy-item": "cp copy cpi",
    "move-item": "mv move mi",
    "set-location": "cd chdir sl",
    "write-output": "echo write",
    "invoke-webrequest": "iwr",
    "invoke-restmethod": "irm",
    "invoke-expression": "iex",
}
_CMDLETS = {alias: cmdlet for cmdlet, aliases in _ALIASES.items() for alias in aliases.split()}
_COMMAND = re.compile(r"""(?:'[^']*'|"[^"]*"|>&\d|[^;|&\n])+""")


def judge_powershell(policy: PermissionPolicy, text: str) -> Judgement:
    commands = _commands_in(text)

    def rule_for(behavior: Behavior, command: str) -> Rule | None:
        return policy.find(behavior, "PowerShell", lambda rule: _matches(rule.pattern or "", command))

    for behavior in ("deny", "ask"):
        if rule := next(filter(None, (rule_for(behavior, command) for command in commands)), None):
            return Judgement.of_rule(behavior, rule)
    allowing = [rule_for("allow", command) for command in commands]
    if allowing[0] and all(allowing):
        return Judgement.of_rule("allow", allowing[0])
    why = "no rule allows it (assumed: hooksim does not know which PowerShell commands Claude Code takes for reading)"
    return Judgement.ask(why, [suggestions.allow_rules("PowerShell", [text])])


def any_command_matches(pattern: str, text: str) -> bool:
    return any(_matches(pattern, command) for command in _commands_in(text))


def _commands_in(text: str) -> list[str]:
    return [command.strip() for command in _COMMAND.findall(text) if command.strip()] or [""]


def _matches(pattern: str, command: str) -> bool:
    """In any letter case, and by any alias."""
    return command_matches(_spelt_out(pattern), _spelt_out(command))


def _spelt_out(text: str) -> str:
    return re.sub(r"^[\w-]+", lambda name: _CMDLETS.get(name[0], name[0]), text.lower())
