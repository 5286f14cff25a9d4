"""Judges a call by the rules, and then by the permission mode and what hooks have said."""

import os
from pathlib import Path

from simulator.common.javascript import Json, as_text
from simulator.common.modes import RESTRICTING, Behavior
from simulator.configuration.definitions import DEFAULT_AGENT
from simulator.permissions import suggestions
from simulator.permissions.bash.verdict import judge_bash
from simulator.permissions.documentation_sites import is_documentation
from simulator.permissions.policy import Judgement, PermissionPolicy
from simulator.permissions.powershell.verdict import judge_powershell
from simulator.permissions.rules import Rule, domain_matches, host_of, wildcard_matches
from simulator.tools.catalog import PATH_KEYS, TOOLS, mcp_server
from simulator.tools.tool import Tool
from simulator.trace.entries import Ruling


def path_of(policy: PermissionPolicy, given: Json) -> Path:
    """The file or folder that a call is about."""
    name = next((given[key] for key in (*PATH_KEYS, "path") if key in given), "")
    return policy.configuration.places.expand(str(name), policy.cwd)


def agent_type_of(policy: PermissionPolicy, given: Json) -> str:
    named = given.get("subagent_type", DEFAULT_AGENT)
    return policy.configuration.definitions.agent_type(named) or str(named)


def barring_rule(policy: PermissionPolicy, tool: Tool, given: Json) -> Rule | None:
    """A deny rule that refuses a call about one file before any hook sees it (file-rules-use-edit-and-read-paths)."""
    return _denial_of_path(policy, tool, given, follows_links=False) if tool.takes_a_file else None


def reading_would_ask(policy: PermissionPolicy, path: Path) -> bool:
    judgement = judge(policy, TOOLS["Read"], {"file_path": str(path)})
    return judgement.verdict == "ask" and (judgement.insists or policy.mode != "bypassPermissions")


def _denial_of_path(policy: PermissionPolicy, tool: Tool, given: Json, follows_links: bool) -> Rule | None:
    """A Read rule also bars a change, and for that it always follows a link (a-link-to-a-denied-file-reaches-hooks)."""
    path = path_of(policy, given)
    if tool.access == "read":
        return policy.find_for_path("deny", "Read", path, follows_links)
    by_edit = policy.find_for_path("deny", "Edit", path, follows_links)
    return by_edit or (policy.find_for_path("deny", "Read", path) if tool.name != "NotebookEdit" else None)


def judge(policy: PermissionPolicy, tool: Tool, given: Json) -> Judgement:
    if tool.access == "shell":
        return _judge_shell(policy, tool, given)
    if tool.access in ("read", "edit") and (rule := _denial_of_path(policy, tool, given, follows_links=True)):
        return Judgement.of_rule("deny", rule)
    for behavior in RESTRICTING:
        if rule := _rule_for(policy, behavior, tool, given):
            return Judgement.of_rule(behavior, rule)
    if tool.access == "edit" and os.path.islink(path := path_of(policy, given)):
        return Judgement(Ruling("tool", "deny", f"{tool.name}, which does not write to a link such as {path.name}"))
    if tool.access == "person":
        return Judgement(Ruling("mode", "ask", "this tool is a question to the person"), insists=True)
    if policy.mode == "plan" and (tool.access == "edit" or mcp_server(tool.name)):
        if tool.access == "edit" and policy.is_protected(path_of(policy, given)):
            return _judge_edit(policy, tool, given)
        return Judgement(Ruling("mode", "ask", "plan mode allows no changes"), insists=True)
    if tool.access == "edit":
        return _judge_edit(policy, tool, given)
    if rule := _rule_for(policy, "allow", tool, given):
        return Judgement.of_rule("allow", rule)
    if tool.access == "read":
        path = path_of(policy, given)
        if policy.may_read(path):
            return Judgement.allow("reading inside the project needs no permission")
        if rule := policy.find_for_path("allow", "Edit", path):
            return Judgement.of_rule("allow", rule)
        if policy.has_classifier:
            return Judgement.allow("auto mode's classifier is not asked about reading")
        return Judgement.ask(f"{path} is outside the working folders", [suggestions.allow_reading(path)])
    skill = policy.configuration.definitions.skill(given["skill"]) if tool.name == "Skill" else None
    if skill and skill.frontmatter.keys() & {"allowed-tools", "hooks"}:
        offer = suggestions.allow_rules("Skill", [skill.name])
        return Judgement.ask(f"the skill {skill.name} brings permissions or hooks", [offer])
    if tool.name == "ExitWorktree" and given["action"] == "remove" and given.get("discard_changes"):
        return Judgement.ask("it may discard work", None)
    if tool.access == "free":
        return Judgement.allow(f"{tool.name} needs no permission")
    if tool.name == "WebFetch" and is_documentation(given["url"]):
        return Judgement.allow(f"Claude Code trusts {host_of(given['url'])} as a documentation site")
    patterns = [f"domain:{host_of(given['url'])}"] if tool.name == "WebFetch" else None
    return Judgement.ask(f"no rule allows {tool.name}", [suggestions.allow_rules(tool.name, patterns)])


def _judge_shell(policy: PermissionPolicy, tool: Tool, given: Json) -> Judgement:
    """Monitor's command is judged by the rules for Bash (monitor-needs-permission)."""
    if tool.name == "PowerShell":
        judgement = judge_powershell(policy, given["command"])
    else:
        judgement = judge_bash(policy, {"command": ""} | given)
        if "command" not in given:
            judgement = Judgement.ask(f"no rule allows {tool.name}", [suggestions.allow_rules(tool.name)])
    for behavior in RESTRICTING:
        rule = policy.find(behavior, tool.name, lambda rule: _fits_a_parameter(rule, tool, given))
        if rule and judgement.verdict != "deny" and (rule.pattern or tool.name == "Monitor"):
            return Judgement.of_rule(behavior, rule)
    if judgement.verdict == "ask" and not (judgement.sensitive or judgement.insists):
        rule = policy.find("allow", tool.name)
        return Judgement.of_rule("allow", rule) if rule else judgement
    return judgement


def _rule_for(policy: PermissionPolicy, behavior: Behavior, tool: Tool, given: Json) -> Rule | None:
    if tool.access in ("read", "edit"):
        governing = "Read" if tool.access == "read" else "Edit"
        return policy.find(behavior, tool.name) or policy.find_for_path(behavior, governing, path_of(policy, given))

    def fits(rule: Rule) -> bool:
        pattern = rule.pattern or ""
        if behavior == "ask" and tool.name in ("Agent", "Skill") and ":" not in pattern.removesuffix(":*"):
            return False  # agent-and-skill-rules-only-deny
        if tool.name == "WebFetch":
            return domain_matches(pattern, given["url"])
        if tool.name == "Agent" and pattern == agent_type_of(policy, given):
            return True
        if tool.name == "Skill":
            skill = policy.configuration.definitions.skill(given["skill"])
            return pattern.removesuffix(":*").removesuffix(" *") in (given["skill"], skill and skill.name)
        return behavior != "allow" and _fits_a_parameter(rule, tool, given)

    return policy.find(behavior, tool.name, fits)


def _fits_a_parameter(rule: Rule, tool: Tool, given: Json) -> bool:
    """Such as Bash(run_in_background:true). A shell's command cannot be named this way."""
    key, _, wanted = (rule.pattern or "").partition(":")
    return key != tool.command_key and key in given and wildcard_matches(wanted, as_text(given[key]))


def _judge_edit(policy: PermissionPolicy, tool: Tool, given: Json) -> Judgement:
    path = path_of(policy, given)
    accepts = policy.accepts_edits
    offers = [] if accepts else [suggestions.ACCEPT_EDITS]
    if policy.is_agent_memory(path):
        return Judgement.allow("an agent's memory needs no permission")
    if policy.is_protected(path):
        place = "a plugin's folder, which is a protected place" if policy.is_in_a_plugin(path) else "a protected place"
        return Judgement.ask(f"{path.name} is in {place}", offers, sensitive=True)
    if rule := _rule_for(policy, "allow", tool, given):
        return Judgement.of_rule("allow", rule)
    if not policy.is_inside(path):
        return Judgement.ask(f"{path} is outside the working folders", [*offers, suggestions.add_folder(path.parent)])
    if accepts:
        return Judgement.allow(f"{policy.mode} mode allows edits inside the project")
    return Judgement.ask("edits need permission", offers)


def under_mode(
    policy: PermissionPolicy, judgement: Judgement, hook: Ruling | None, classifier: str | None
) -> list[Ruling]:
    """The chain so far. Its last link allows, denies, or calls for a prompt."""
    chain = [hook] if hook else []
    if judgement.verdict == "deny":
        return [*chain, judgement.ruling]
    if hook and hook.verdict == "ask":
        return chain
    bypasses = policy.mode == "bypassPermissions"
    # hook-allow-does-not-beat-deny-or-ask-rules, protected-paths-always-ask, mode-plan-asks-even-when-a-hook-allows
    outranks_hook = judgement.insists or (judgement.sensitive and not bypasses) or policy.mode == "plan"
    if hook and not (judgement.verdict == "ask" and outranks_hook):
        return chain
    chain.append(judgement.ruling)
    if judgement.verdict == "allow":
        return chain
    if policy.mode == "dontAsk":
        return [*chain, Ruling("mode", "deny", "dontAsk mode refuses whatever would need a prompt")]
    if judgement.insists:
        return chain
    if bypasses:
        return [Ruling("mode", "allow", "bypassPermissions mode asks about nothing")]
    if not policy.has_classifier:
        return chain
    if classifier:
        return [*chain, Ruling("classifier", "deny", f"auto mode's classifier, under [{classifier}] (scripted)")]
    who = "auto mode's classifier, which plan mode uses too" if policy.mode == "plan" else "auto mode's classifier"
    return [*chain, Ruling("classifier", "allow", f"{who} (assumed)", assumed=True)]
