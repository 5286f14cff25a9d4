"""The texts that a Bash rule is tried against. A rule that restricts sees through more than one that allows."""

import re

from simulator.common.modes import Behavior
from simulator.permissions.bash import variables
from simulator.permissions.bash.operands import changes_files
from simulator.permissions.policy import PermissionPolicy
from simulator.permissions.rules import Rule, command_matches
from simulator.permissions.shell import Command, split


def rule_matching(policy: PermissionPolicy, behavior: Behavior, texts: set[str]) -> Rule | None:
    """Among the rules that have a pattern."""
    for rule in policy.rules_for(behavior, "Bash"):
        if rule.pattern and any(command_matches(rule.pattern, text) for text in texts):
            return rule
    return None


def exact_rule(policy: PermissionPolicy, behavior: Behavior, text: str) -> Rule | None:
    """One with no wildcard, which spells out the whole line."""
    for rule in policy.rules_for(behavior, "Bash"):
        if rule.pattern == text.strip() or (behavior != "allow" and rule.pattern == respaced(text)):
            return rule
    return None


def respaced(text: str) -> str:
    """With one space around each operator (deny-rule-across-an-operator-sees-respaced-command)."""
    return " ".join(split(text).outline)


def texts_to_restrict(command: Command) -> set[str]:
    """With each wrapper, and the program's folder, taken off (a-deny-rule-sees-through-more-than-an-allow-rule)."""
    program, *arguments = command.unwrapped(warily=True) or [""]
    without_folder = " ".join([program.rpartition("/")[2], *arguments])
    return {command.text, without_folder, *map(" ".join, command.layers(warily=True))}


def texts_to_allow(command: Command, sees_through_xargs: bool = True) -> set[str]:
    """Assignments are passed over only if they are harmless, and have no quotes or odd signs."""
    assignments = command.text.split(" ")[: len(command.assignments)]
    if not all(variables.is_harmless(one) and re.fullmatch(r"\w+=[\w./:$-]+", one) for one in assignments):
        return {command.text}
    layers = command.layers()
    # With an option after xargs, the rest matches no program's name.
    if sees_through_xargs and layers[-1][:1] == ["xargs"] and not changes_files(layers[-1][1:]):
        layers = [*layers, layers[-1][1:]]
    return {command.text, *map(" ".join, layers)}
