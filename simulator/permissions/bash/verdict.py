"""Judges a shell command, in the order in which Claude Code does.

1. It resolves the line to exact words, or gives up on it (resolution.py, hazards.py).
2. A deny rule refuses it, and an ask rule asks, if it matches any command (matching.py) or file (files.py) in it.
3. Each command must then be allowed: by a rule, by the mode, or because it only reads (reading.py).
4. A rule for all of Bash, or Claude Code's sandbox (sandboxing.py), allows the rest, unless it is sensitive.
"""

import re

from msgspec.structs import replace

from simulator.common.javascript import Json
from simulator.common.modes import Behavior
from simulator.common.wording import listing, one_line
from simulator.permissions import suggestions
from simulator.permissions.bash import sed, variables
from simulator.permissions.bash.files import Files
from simulator.permissions.bash.hazards import hazard_in
from simulator.permissions.bash.matching import exact_rule, respaced, rule_matching, texts_to_allow, texts_to_restrict
from simulator.permissions.bash.operands import changes_files, paths_in
from simulator.permissions.bash.reading import only_reads
from simulator.permissions.bash.removal import judge_removal, judge_removal_in_script
from simulator.permissions.bash.resolution import UNKNOWN, Resolution, resolve
from simulator.permissions.bash.sandboxing import runs_freely_in_sandbox, why_not_spared
from simulator.permissions.policy import Judgement, PermissionPolicy
from simulator.permissions.rules import Rule
from simulator.permissions.shell import Command, split
from simulator.trace.entries import Ruling

_PASS_AS_EDITS = ("cp", "mkdir", "rm", "rmdir", "touch")  # accept-edits-passes-file-commands
_READ_UNSEEN_FILES = ("wc", "grep", "egrep", "fgrep", "head", "tail")  # behind xargs
_PARTS_OF_A_REPOSITORY = re.compile(r"(\./)?(HEAD|(objects|refs|hooks)(/.*)?)")


def judge_bash(policy: PermissionPolicy, given: Json) -> Judgement:
    """Deny rules come first, then ask rules, then allow rules (bash-rules-deny-then-ask-then-allow)."""
    text = given["command"]
    line = resolve(text, str(policy.configuration.places.home))
    files = Files(policy, line)
    commands = split(text).commands if line.obstacle else files.commands
    doubt = f"it has {line.obstacle}" if line.obstacle else next(filter(None, map(hazard_in, commands)), None)
    judgement = _judge_doubtful(policy, commands, doubt) if doubt else _judge_line(policy, line, files)
    texts = {form for command in commands for form in texts_to_restrict(command)}
    # a-deny-rule-across-a-pipe-misses-a-line-that-only-reads
    if judgement.verdict != "allow" and (line.pieces or not judgement.lacks_a_rule):
        texts.add(respaced(text))

    def restricting(behavior: Behavior) -> Rule | None:
        return exact_rule(policy, behavior, text) or rule_matching(policy, behavior, texts)

    if line.obstacle and "$PWD" in text:  # for deny rules alone, this variable is known outside quotes too
        files = Files(policy, resolve(text.replace("$PWD", "."), str(policy.configuration.places.home)))
    if rule := policy.find("deny", "Bash") or restricting("deny") or files.denying_rule():
        return Judgement.of_rule("deny", rule)
    if judgement.verdict == "deny":
        return judgement
    if rule := restricting("ask"):  # but not one for a file (an-ask-rule-for-a-file-does-not-hold-bash)
        return Judgement.of_rule("ask", rule)
    if in_script := next(filter(None, (judge_removal_in_script(policy, command) for command in commands)), None):
        return in_script
    if not judgement.is_critical and runs_freely_in_sandbox(policy, given, line):
        return Judgement.allow("it runs in Claude Code's sandbox, and autoAllowBashIfSandboxed is set")
    if rule := policy.find("ask", "Bash"):
        return Judgement.of_rule("ask", rule)
    if judgement.verdict == "allow" or judgement.sensitive:  # a-rule-for-all-of-bash-spares-protected-paths
        return judgement
    rule = exact_rule(policy, "allow", text) if doubt or judgement.lacks_a_rule else None
    rule = rule or policy.find("allow", "Bash")
    if rule:
        return Judgement.of_rule("allow", rule)
    if policy.configuration.settings.sandbox_skips_prompts:
        judgement.ruling = replace(judgement.ruling, why=f"{judgement.ruling.why} ({why_not_spared(text)})")
    return judgement


def _judge_doubtful(policy: PermissionPolicy, commands: list[Command], doubt: str) -> Judgement:
    removal = next(filter(None, (judge_removal(policy, command, policy.cwd) for command in commands)), None)
    return removal or Judgement.ask(f"the command cannot be checked before it runs: {doubt}", [])


def _judge_line(policy: PermissionPolicy, line: Resolution, files: Files) -> Judgement:
    found = [_judge_command(policy, command, files) for command in files.commands]
    redirection = files.judge_redirections()
    if line.written and not line.commands:  # accept-edits-asks-for-bsd-sed-and-a-bare-redirect
        redirection = redirection or Judgement.ask("it redirects with no command", [])
    judgement = _combined([redirection, *found] if redirection else found)
    if not redirection and len(found) > 1:
        offers = [None if one.verdict == "allow" else one.suggestions or [] for one in found]
        judgement.suggestions = suggestions.for_a_line(list(zip(files.commands, offers, strict=True)))
    if judgement.sensitive:
        return judgement
    if why := _why_not_as_a_whole(policy, line, files):
        return Judgement.ask(why, None)
    if judgement.verdict != "allow":
        return judgement
    if "&" in line.operators:
        return Judgement.ask("it leaves a command running in the background", None, sensitive=True)
    for name in line.assigned:
        # At first, Claude Code does not know which are exported (an-assignment-asks-until-a-command-has-run).
        if name in variables.EXPORTED or not (policy.has_run_a_command or name in variables.HARMLESS):
            return Judgement.ask(f"it sets {name}, which its commands may inherit", [])
    if line.doubt:
        return Judgement.ask(line.doubt, [])
    if line.written and judgement.ruling.by != "rule":  # its commands may only read, but the line does not
        allower = f"{policy.mode} mode" if policy.accepts_edits else "an Edit rule"
        return Judgement.allow(f"{allower} allows a change to {one_line(line.written[0], 100)}")
    return judgement


def _why_not_as_a_whole(policy: PermissionPolicy, line: Resolution, files: Files) -> str | None:
    """Why commands that are each allowed may still ask together (more-commands-that-prompt)."""
    commands = [command.unwrapped() for command in line.commands]
    if line.has_subshell:
        return "it has a group in parentheses"
    if any(resolve(piece, str(policy.configuration.places.home)).obstacle for piece in line.pieces):
        return "a part of its pipe cannot be checked by itself"
    if len(files.moves) > 1:
        return "it changes folder more than once"
    if any(words[:1] == ["git"] or words[:2] == ["xargs", "git"] for words in commands):
        if files.leaves:
            return "it changes folder, and also runs git"
        made = [*line.written, *(name for words in commands if changes_files(words) for name in paths_in(words))]
        if any(map(_PARTS_OF_A_REPOSITORY.fullmatch, made)):
            return "it makes a part of a repository, and also runs git"
    return None


def _judge_command(policy: PermissionPolicy, command: Command, files: Files) -> Judgement:
    words = command.unwrapped()
    # xargs-of-a-reader-asks-under-a-read-deny-rule
    reads_unseen = words[:1] == ["xargs"] and command.unwrapped(warily=True)[0] in _READ_UNSEEN_FILES
    could_read_a_secret = reads_unseen and policy.has_path_rules("deny", "Read")
    rule = rule_matching(policy, "allow", texts_to_allow(command, sees_through_xargs=not could_read_a_secret))
    if objection := files.judge_command(command, has_rule=rule is not None):
        return objection
    if rule:
        return Judgement.of_rule("allow", rule)
    if words[:1] == ["sed"] and not sed.is_known(words[1:], may_edit=policy.accepts_edits):
        return Judgement.ask("this sed cannot be checked", None)
    passes_as_an_edit = words[:1] == ["sed"] or "".join(command.words[:1]) in _PASS_AS_EDITS
    if policy.accepts_edits and passes_as_an_edit and not command.assignments:
        return Judgement.allow(f"{policy.mode} mode allows {words[0]} inside the project")
    if only_reads(command) and not could_read_a_secret:
        return Judgement.allow("it only reads")
    allow_it = suggestions.allow_rules("Bash", [suggestions.pattern_for(command)])
    shown = one_line(command.text.replace(UNKNOWN, "…"), 200)
    return Judgement(Ruling("mode", "ask", f"no rule allows `{shown}`"), [allow_it], lacks_a_rule=True)


def _combined(found: list[Judgement]) -> Judgement:
    """Every part must be allowed, and the gravest objection speaks for the line."""
    asking = [judgement for judgement in found if judgement.verdict != "allow"]
    if not asking:
        rulings = list(dict.fromkeys(judgement.ruling for judgement in found if judgement.ruling.by == "rule"))
        if not rulings:
            return found[-1] if found else Judgement.allow("it runs nothing")
        more = tuple(ruling.rule for ruling in rulings[1:] if ruling.rule)
        return Judgement(replace(rulings[0], why=listing(ruling.why for ruling in rulings), more_rules=more))
    gravest = max(asking, key=lambda judgement: (judgement.is_critical, judgement.sensitive))
    return replace(gravest, lacks_a_rule=all(judgement.lacks_a_rule for judgement in asking))
