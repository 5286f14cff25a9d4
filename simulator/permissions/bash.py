"""Judges a Bash call: each command in the line, and each path that it touches."""

import re
from pathlib import Path

from simulator.permissions import commands, suggestions
from simulator.permissions.policy import Judgement, Policy
from simulator.permissions.rules import Behavior, Rule, command_matches
from simulator.permissions.shell import Command, Line, split

# Such as src/.., where src may be a link (options-that-make-a-reading-command-prompt).
_CLIMBS_BACK = re.compile(r"[^./]/+\.\.(/|$)")


def judge_bash(policy: Policy, text: str) -> Judgement:
    """bash-rules-deny-then-ask-then-allow"""
    line = split(text)
    touched = _touched(policy, line)
    if rule := _restricting_rule(policy, "deny", text, line) or _rule_denying(policy, touched):
        return Judgement.of_rule("deny", rule)
    if rule := _restricting_rule(policy, "ask", text, line):  # an-ask-rule-for-a-file-does-not-hold-bash
        return Judgement.of_rule("ask", rule)
    if critical := _critical_removal(policy, line):
        judgement = Judgement.ask(f"it removes {critical}, a critical path", [], sensitive=True)
        judgement.insists = policy.mode == "bypassPermissions"
        return judgement
    if rule := policy.find("allow", "Bash"):  # a-rule-for-all-of-bash-spares-protected-paths
        changes = (_judge_change(policy, path, by_command=False) for tool, path in touched if tool == "Edit")
        return next((change for change in changes if change.sensitive), Judgement.of_rule("allow", rule))
    if doubt := _why_uncheckable(policy, line):
        exact = policy.find("allow", "Bash", lambda rule: rule.pattern == text.strip())
        return Judgement.of_rule("allow", exact) if exact else Judgement.ask(doubt, [])
    found = [_judge_command(policy, command) for command in line.commands]
    found += [_judge_change(policy, _path(policy, name), by_command=False) for name in line.written]
    found += filter(None, (_judge_reading(policy, _path(policy, name)) for name in line.read))
    return _combined(found)


def _why_uncheckable(policy: Policy, line: Line) -> str | None:
    """more-commands-that-prompt"""
    words = [command.unwrapped() for command in line.commands if command.words]
    if (
        line.broken
        or line.substitutes
        or line.expands
        or line.is_intricate
        or any(w[0] in ("source", ".", "eval") for w in words)
    ):
        return "the command cannot be checked before it runs"
    moves = any(w[0] == "cd" and _path(policy, commands.paths_in(w)[0]) != policy.cwd for w in words)
    if moves and (line.written or any(w[0] == "git" or commands.changes_files(w) for w in words)):
        return "it changes folder, and also runs git or changes files"
    return None


def _path(policy: Policy, word: str) -> Path:
    word = re.sub(r"^\$(HOME\b|\{HOME\})", "~", word)
    return policy.configuration.places.expand(word, policy.cwd)


def _touched(policy: Policy, line: Line) -> list[tuple[str, Path]]:
    """Each path, with the tool whose rules govern it (file-rules-use-edit-and-read-paths)."""
    names = [("Edit", name) for name in line.written] + [("Read", name) for name in line.read]
    for words in (command.unwrapped() for command in line.commands):
        tools = ("Edit", "Read") if commands.changes_files(words) else ("Read",)
        names += [(tool, name) for name in commands.files_named(words) for tool in tools]
    return [(tool, _path(policy, name)) for tool, name in names]


def _restricting_rule(policy: Policy, behavior: Behavior, text: str, line: Line) -> Rule | None:
    forms = {text.strip()}
    for command in line.commands:
        program, *arguments = command.unwrapped(warily=True) or [""]
        forms |= {command.text, " ".join(command.words)}
        forms |= {" ".join([name, *arguments]) for name in (program, program.rpartition("/")[2])}
    return policy.find(behavior, "Bash", lambda rule: any(command_matches(rule.pattern or "", f) for f in forms))


def _rule_denying(policy: Policy, touched: list[tuple[str, Path]]) -> Rule | None:
    return next(filter(None, (policy.find_for_path("deny", tool, path) for tool, path in touched)), None)


def _critical_removal(policy: Policy, line: Line) -> str | None:
    for words in (command.unwrapped() for command in line.commands):
        for name in commands.paths_in(words) if words[:1] in (["rm"], ["rmdir"]) else ():
            path = _path(policy, name.removesuffix("*") if name.endswith("/*") else name)
            is_top = len(path.parts) <= 2 or path == policy.configuration.places.home
            if is_top or policy.cwd.is_relative_to(path) or re.fullmatch(r"\$\{?\w+\}?/\*?", name):
                return name
    return None


def _judge_command(policy: Policy, command: Command) -> Judgement:
    words = command.unwrapped()
    paths = [_path(policy, name) for name in commands.paths_in(words)]
    forms = {command.text}
    if commands.has_harmless_variables(command):
        forms |= {" ".join(command.words), " ".join(words)}
    rule = policy.find("allow", "Bash", lambda rule: any(command_matches(rule.pattern or "", form) for form in forms))
    if words[:1] == ["find"] and not commands.only_reads(command) and not (rule and "*" not in (rule.pattern or "")):
        return Judgement.ask("this find can run commands or change files", [])
    if commands.changes_files(words):
        if words[0] in ("cp", "mv") and any(word.startswith("-") for word in words):
            return Judgement.ask(f"{words[0]} with options cannot be checked", [])
        if words[0] == "sed" and not rule and not commands.is_plain_substitution(words):
            return Judgement.ask("this sed cannot be checked", [])
        changes = [_judge_change(policy, path, by_command=True) for path in paths]
        for change, path in zip(changes, paths, strict=True):
            # An allow rule for the command reaches neither protected places nor outside the working folders.
            if change.verdict == "ask" and (not rule or change.sensitive or not policy.is_inside(path)):
                return change
        if not rule and words[0] in commands.PASSES_AS_AN_EDIT and policy.mode in ("acceptEdits", "auto"):
            return Judgement.allow(f"{policy.mode} mode allows {words[0]} inside the project")
    elif outside := next(filter(None, (_judge_reading(policy, path) for path in paths)), None):
        return outside
    if rule:
        return Judgement.of_rule("allow", rule)
    if commands.only_reads(command) and not any(map(_CLIMBS_BACK.search, commands.paths_in(words))):
        return Judgement.allow("it only reads")
    allow_it = suggestions.allow_rules("Bash", [suggestions.pattern_for(command)])
    return Judgement.ask(f"no rule allows `{command.text}`", [allow_it])


def _judge_reading(policy: Policy, path: Path) -> Judgement | None:
    if policy.is_inside(path) or policy.find_for_path("allow", "Read", path):
        return None
    return Judgement.ask(f"{path} is outside the working folders", [suggestions.allow_reading(path)])


def _judge_change(policy: Policy, path: Path, by_command: bool) -> Judgement:
    offers = [suggestions.add_folder(path.parent)]
    offers += [suggestions.ACCEPT_EDITS] * (by_command and policy.mode in ("default", "plan"))
    if policy.is_protected(path):
        return Judgement.ask(f"{path.name} is in a protected place", offers, sensitive=True)
    if rule := policy.find_for_path("allow", "Edit", path):
        return Judgement.of_rule("allow", rule)
    if not policy.is_inside(path):
        return Judgement.ask(f"{path} is outside the working folders", offers)
    if policy.mode in ("acceptEdits", "auto"):
        return Judgement.allow(f"{policy.mode} mode allows changes inside the project")
    return Judgement.ask(f"it changes {path.name}", offers)


def _combined(found: list[Judgement]) -> Judgement:
    """Every part must be allowed. The rules that the parts lack are suggested as one entry."""
    asking = [judgement for judgement in found if judgement.verdict == "ask"]
    if not asking:
        by_rule = (judgement for judgement in found if judgement.ruling.by == "rule")
        return next(by_rule, found[-1] if found else Judgement.allow("it runs nothing"))
    offers = [offer for judgement in asking for offer in judgement.suggestions or ()]
    patterns = [
        rule["ruleContent"] for offer in offers for rule in offer.get("rules", ()) if rule["toolName"] == "Bash"
    ]
    first = asking[0]
    if patterns:
        first.suggestions = [suggestions.allow_rules("Bash", list(dict.fromkeys(patterns)))]
    first.sensitive = any(judgement.sensitive for judgement in asking)
    return first
