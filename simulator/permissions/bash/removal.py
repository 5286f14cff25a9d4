"""Removals so large that Claude Code asks about them in every mode."""

import itertools
import re
from pathlib import Path

from simulator.permissions.bash.matching import rule_matching, texts_to_restrict
from simulator.permissions.bash.operands import paths_in
from simulator.permissions.policy import Judgement, PermissionPolicy
from simulator.permissions.shell import Command, split
from simulator.trace.entries import Ruling

_SHELLS = ("sh", "bash", "zsh", "dash", "ksh")
# A wildcard directly under a variable, which may be empty, or a target that is all a substitution.
_UNBOUNDED = re.compile(r"\$\{?\w+\}?/\*?|\$\(.*\)|`.*`", re.DOTALL)


def judge_removal(policy: PermissionPolicy, command: Command, folder: Path) -> Judgement | None:
    words = command.unwrapped()
    for name in paths_in(words) if words[:1] in (["rm"], ["rmdir"]) else ():
        if _UNBOUNDED.fullmatch(name) or _is_critical(policy, name, folder):
            return _for_a_person(policy, f"it removes {name}, a critical path")
    return None


def judge_removal_in_script(policy: PermissionPolicy, command: Command) -> Judgement | None:
    """Of the commands in `sh -c '…'`, only a removal is looked at (a-denied-rm-inside-sh-c-asks)."""
    name, *arguments = command.unwrapped(warily=True) or [""]
    scripts = [script for option, script in itertools.pairwise(arguments) if re.fullmatch(r"-[a-z]*c", option)]
    if not scripts or name.rpartition("/")[2] not in _SHELLS or command.words[0] == "xargs":
        return None
    for inner in split(scripts[0]).commands:
        is_removal = inner.unwrapped()[:1] in (["rm"], ["rmdir"])
        if is_removal and (rule := rule_matching(policy, "deny", texts_to_restrict(inner))):
            return _for_a_person(policy, f"its script has a removal that the deny rule {rule} matches")
        if critical := judge_removal(policy, inner, policy.cwd):
            return critical
    return None


def _for_a_person(policy: PermissionPolicy, why: str) -> Judgement:
    """The classifier may not approve it, and in print mode there is nobody else.

    a-critical-removal-asks-in-auto-mode, a-critical-removal-is-not-left-to-the-classifier
    """
    if policy.has_classifier and not policy.is_interactive:
        ruling = Ruling("mode", "deny", f"a safety check: {why}, which only a person may approve")
    else:
        ruling = Ruling("mode", "ask", why)
    insists = policy.has_classifier or policy.mode == "bypassPermissions"
    return Judgement(ruling, [], sensitive=True, insists=insists, is_critical=True)


def _is_critical(policy: PermissionPolicy, name: str, folder: Path) -> bool:
    places = policy.configuration.places
    name = re.sub(r"^\$(HOME\b|\{HOME\})", "~", name)
    path = places.expand(re.sub(r"(^|/)\*$", r"\1", name), folder)
    holds_work = any(working.is_relative_to(path) for working in (policy.cwd, places.project))
    return len(path.parts) <= 2 or path == places.home or holds_work
