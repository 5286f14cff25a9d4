"""Permission rules that are skipped, never match, are overridden, or mean something else than they seem to."""

import os
import re
from collections.abc import Callable, Iterator

from msgspec.structs import replace

from simulator.analysis.diagnosis.edits import as_json, new_item
from simulator.analysis.diagnosis.evidence import Policy, Project, WrittenRule, fits_the_call
from simulator.analysis.diagnosis.finding import Severity
from simulator.analysis.diagnosis.mistake import Mistake, Sign
from simulator.analysis.diagnosis.mistakes.matchers import RETIRED, TOOL_NAMES
from simulator.analysis.rule_examples import command_for, covers, misread_path
from simulator.common.wording import nearest
from simulator.configuration.globs import without_braces
from simulator.permissions.rules import GOVERNED_BY, Rule, command_matches, host_of
from simulator.permissions.shell import split
from simulator.tools.catalog import tool_named
from simulator.trace.entries import Fired
from simulator.trace.hooks import SkippedRule

_EFFECTS = {"allow": "allows", "ask": "asks about", "deny": "stops"}
Detector = Callable[[WrittenRule, Project], Sign | None]


def _in_rule(mistake: Mistake) -> Callable[[Detector], None]:
    """For a detector of one rule that Claude Code keeps."""

    def register(detect: Detector) -> None:
        @mistake.on_disk
        def _in_each(project: Project) -> Iterator[Sign]:
            for one in project.rules:
                if not one.why_skipped and (sign := detect(one, project)):
                    yield replace(sign, at=one.location)

    return register


def _rewrite(
    one: WrittenRule | SkippedRule, message: str, meant: str, of_many: str = "", severity: Severity | None = None
) -> Sign:
    edit = new_item(one.location, one.behavior, one.text, meant)
    return Sign(
        message, f"In place of `{one.text}`, write:", edit, one.location, severity, of_many=of_many, subject=one.text
    )


def _is_made_up_for(one: WrittenRule, meant: str, project: Project) -> bool:
    """Whether another rule of its list already does what this one is meant to.

    A Read rule does not make up for an Edit rule: it stops the file tools, but no redirection.
    """
    wanted = Rule.parse(meant)
    others = (other for other in project.rules if other is not one and other.behavior == one.behavior)
    alike = (o.rule for o in others if not o.why_skipped and (o.rule.tool, wanted.tool) != ("Read", "Edit"))
    return any(covers(rule, one.behavior, wanted, project.places) for rule in alike)


INVALID = Mistake("invalid-rule", "error", "A permission rule is malformed, so Claude Code skips it")
_WHOLE_TOOL = "Mind that a tool's bare name allows every call of it with no prompt; for Bash, that is any command."
_STAR_INSIDE = "Inside the brackets a star stands for any ending, and with no star a rule is for one exact command."


@INVALID.in_policy
def _skipped_in_a_session(policy: Policy) -> Iterator[Sign]:
    """Only deny and ask rules: a call may go ahead for the lack of one."""
    return map(_malformed, policy.configured.skipped_rules)


@INVALID.on_disk
def _skipped_on_disk(project: Project) -> Iterator[Sign]:
    for one in project.rules:
        if one.why_skipped:
            yield _malformed(SkippedRule(one.text, one.behavior, one.location, one.why_skipped))


def _malformed(one: SkippedRule) -> Sign:
    message = f"`{one.text}` is no valid rule: {one.why}. It is skipped, and {_EFFECTS[one.behavior]} nothing."
    meant = _well_formed(one.text)
    if not meant or meant == one.text:
        advice = 'Take it out. To cover whole tools, name them one by one, as in "Bash", "Edit", "WebFetch".'
        return Sign(message, advice, at=one.location)
    caution = ""
    if one.behavior == "allow" and "(" not in meant:
        caution = _WHOLE_TOOL
    elif found := re.fullmatch(r"Bash\((.*)\)\*", one.text):
        wider = f" So the rule below covers `{found[1]}build` too." if found[1].endswith("/") else ""
        caution = _STAR_INSIDE + wider
    sign = _rewrite(one, message, meant, f"Claude Code skips each of these rules: {one.why}.")

    def would_have_stopped(fired: Fired) -> bool:
        return fired.event == "PreToolUse" and fired.decision != "block" and fits_the_call(meant, fired)

    return replace(sign, advice=f"{caution} {sign.advice}".strip(), matters_at=would_have_stopped)


def _well_formed(text: str) -> str | None:
    text = text.strip()
    if found := re.fullmatch(r"(mcp__[\w-]+)\(:?\*?\)", text):
        return found[1]
    if found := re.fullmatch(r"(\w+):(.*)", text):
        text = f"{found[1]}({found[2]})"
    name, _, rest = re.sub(r"\)(:?\*)$", r"\1)", text).partition("(")
    tool, pattern = nearest(name, TOOL_NAMES, 1), rest.removesuffix(")")
    if not tool and re.fullmatch(r"[a-z][^()_]*", text):  # a command with no tool around it
        return f"Bash({text})"
    if not tool or ")" in pattern or pattern in ("", "*", ":*") or tool == "WebSearch":
        return tool if ")" not in pattern else None
    if tool == "WebFetch":
        address = pattern.removeprefix("domain:")
        pattern = "domain:" + host_of(address if "://" in address else f"https://{address}")
    return f"{tool}({pattern if tool == 'Bash' else pattern.replace(':*', '')})"


DEAD = Mistake("rule-never-matches", "warning", "A rule that misses the very calls it names, such as `Bash(dd if=:*)`")
_STRAY_COLON = r"[\w./-]{2,}:(?!\*$|//)"
_OPERATOR = "[|;&>]"
_PRIMARY = ("command", "file_path", "notebook_path", "path", "url")


@_in_rule(DEAD)
def _no_such_tool(one: WrittenRule, _: Project) -> Sign | None:
    """A name that is merely unknown here may be another release's."""
    name = one.rule.tool
    if name in TOOL_NAMES or name in RETIRED or name.startswith("mcp__"):
        return None
    if any(one.rule.names(tool, one.behavior) for tool in TOOL_NAMES) or re.fullmatch(r"\w*[*_][\w*]*", name):
        return None
    meant = _well_formed(one.text.replace(" (", "(", 1)) if not name.isidentifier() else None
    if not meant and (tool := nearest(name, TOOL_NAMES, 0.85)):
        meant = str(Rule(tool, one.rule.pattern))
    message = f"No tool is named `{name}`, so `{one.text}` {_EFFECTS[one.behavior]} nothing."
    if meant:
        return _rewrite(one, message, meant)
    return None if name.isidentifier() else Sign(message, "Write Tool, or Tool(pattern), as in Bash(rm *).")


@_in_rule(DEAD)
def _names_the_main_input(one: WrittenRule, _: Project) -> Sign | None:
    key, colon, value = (one.rule.pattern or "").partition(":")
    is_main_input = colon and key in _PRIMARY and key in tool_named(one.rule.tool).parameters
    if not is_main_input or one.rule.pattern == "command:*":
        return None
    message = f"A rule cannot name `{key}` as a parameter, so `{one.text}` {_EFFECTS[one.behavior]} nothing."
    return _rewrite(one, message, f"{one.rule.tool}({value.strip()})")


@_in_rule(DEAD)
def _misses_its_command(one: WrittenRule, project: Project) -> Sign | None:
    """:* counts only at the end, and takes what is before it as whole words (malformed-rules-match-nothing)."""
    pattern = one.rule.pattern or ""
    if one.rule.tool != "Bash" or pattern.partition(":")[0] in tool_named("Bash").parameters:
        return None
    prefix = pattern[:-2] if pattern.endswith(":*") else ""
    if found := re.match(r"([\w./-]{2,}):(?!\*$|//)(\*?)", pattern):
        why = "a colon is a plain character unless it is in a final :*"
        meant = f"{found[1]} {(found[2] + pattern[found.end() :]).lstrip()}"
    elif "*" in prefix and not re.search(r"\brm .*(/|~/|\./| )(?<!\w/)\*$", prefix):  # that star is typed too
        why, meant = "before a final :*, a star is a plain character", prefix.removesuffix("*") + "*"
    elif re.search(r"(=|://|\S )$|^\S*\w[/.]$", prefix):
        why, meant = "a final :* needs a whole word before it", f"{prefix}*"
    else:
        return None
    example = command_for(meant)
    if command_matches(pattern, example) or _is_made_up_for(one, f"Bash({meant})", project):
        return None
    if re.search(_OPERATOR, pattern):
        return _by_command(one, example)
    message = f"`{one.text}` does not match `{example}`: {why}."
    return _rewrite(one, message, f"Bash({meant})", f"These rules miss the commands that they name: {why}.")


@_in_rule(DEAD)
def _spans_an_operator(one: WrittenRule, project: Project) -> Sign | None:
    """A line is judged command by command (deny-rule-across-an-operator-sees-respaced-command)."""
    pattern = one.rule.pattern or ""
    if one.rule.tool != "Bash" or "*" not in pattern or not re.search(_OPERATOR, pattern):
        return None
    if re.match(_STRAY_COLON, pattern) or re.search(r"\*.*:\*$", pattern):
        return None  # those are told of above
    example = command_for(re.sub(r"(?<=\w)\*", "", pattern))
    line = split(example)
    if line.broken or not (len(line.commands) > 1 or line.written):
        return None
    if one.behavior == "allow":
        message = f"Each command of a line needs its own allow rule, so `{one.text}` allows nothing."
        is_several = len(line.commands) > 1
        return Sign(message, "Write one rule for each command.", severity="hint") if is_several else None
    if _decides(one, example, project):
        return None
    return _by_command(one, example)


def _by_command(one: WrittenRule, example: str) -> Sign:
    why = "Claude Code judges a line command by command, and tries a pattern across operators only in some cases"
    message = f"`{one.text}` does not {'allow' if one.behavior == 'allow' else 'stop'} `{example}`: {why}."
    line = split(example)
    if line.written:
        return Sign(message, "Write an Edit rule for the file that is written, or test the line in a PreToolUse hook.")
    shell = re.search(r"\| *((?:ba|z)?sh)$", example)
    if shell and one.behavior != "allow":
        return Sign(
            message,
            f"To cover any use of {shell[1]}, write `Bash({shell[1]} *)`. For just `| {shell[1]}`, write in its place:",
            as_json(f"Bash({shell[1]})"),
        )
    return Sign(message, "Write a rule for one of the commands, or test the whole line in a PreToolUse hook.")


def _decides(one: WrittenRule, command: str, project: Project) -> bool:
    """By the engine's verdict, in a project that has this rule alone."""
    from simulator.permissions.bash.verdict import judge_bash  # few policies need all of it
    from simulator.permissions.policy import PermissionPolicy

    policy = PermissionPolicy(
        project.bare_configuration, "default", project.places.project, rules={one.behavior: [one.rule]}
    )
    return judge_bash(policy, {"command": command}).ruling.by == "rule"


@_in_rule(DEAD)
def _misses_its_files(one: WrittenRule, project: Project) -> Sign | None:
    tool, pattern = one.rule.tool, one.rule.pattern or ""
    if tool not in ("Read", "Edit"):
        return None
    if found := re.match(r"/*\$(\{)?(HOME|CLAUDE_PROJECT_DIR|PWD)(?(1)\})/", pattern):
        meant = f"{tool}({'~' if found[2] == 'HOME' else ''}/{pattern[found.end() :]})"
        why = "Variables are not expanded in a rule"
        message = f"{why}, so `{one.text}` {_EFFECTS[one.behavior]} nothing."
        return None if _is_made_up_for(one, meant, project) else _rewrite(one, message, meant, f"{why}.")
    if re.search(r"\{[^{}]*,[^{}]*\}", pattern[:200]):
        corrected = ", ".join(as_json(f"{tool}({each})") for each in without_braces(pattern))
        message = f"Braces are no list in a rule, so `{one.text}` {_EFFECTS[one.behavior]} none of those files."
        return Sign(message, "Write one rule for each:", corrected)
    if misread := misread_path(pattern):
        why, rules = misread[0], [f"{tool}({glob})" for glob in misread[1]]
        message = f"`{one.text}` {_EFFECTS[one.behavior]} none of the files that it is about: {why}."
        if not all(_is_made_up_for(one, rule, project) for rule in rules):
            return Sign(message, "Write:", ", ".join(map(as_json, rules)))
    return None


WRONG_TOOL = Mistake("file-rule-never-applies", "warning", "A rule such as `Write(path)`, where only `Edit` counts")


@_in_rule(WRONG_TOOL)
def _file_rule(one: WrittenRule, project: Project) -> Sign | None:
    """Only Edit and Read rules are tried against a path (file-rules-use-edit-and-read-paths)."""
    rule, restricts = one.rule, one.behavior != "allow"
    if not rule.pattern or rule.tool not in GOVERNED_BY or not (restricts or GOVERNED_BY[rule.tool] == "Edit"):
        return None
    pattern = f"/{rule.pattern}" if _system_folder(one, project) else rule.pattern
    meant = f"{GOVERNED_BY[rule.tool]}({pattern})"
    if _is_made_up_for(one, meant, project) or (restricts and meant in project.policy.rules("deny")):
        return None
    why, does = "Paths are checked only against Edit and Read rules", "protect" if restricts else "allow"
    edit = new_item(one.location, one.behavior, one.text, meant, is_safe=restricts and pattern == rule.pattern)
    of_many = f"{why}, so these {does} nothing."
    advice = "An absolute path also needs two slashes in a rule, so write:"
    advice = "Write:" if pattern == rule.pattern else advice
    return Sign(f"{why}, so {rule} {does}s nothing.", advice, edit, of_many=of_many, subject=one.text)


SHADOWED = Mistake("rule-is-overridden", "warning", "An allow or ask rule that a deny or ask rule wholly covers")
_STRONGER = {"allow": ("deny", "ask"), "ask": ("deny",), "deny": ()}


@_in_rule(SHADOWED)
def _overridden(one: WrittenRule, project: Project) -> Sign | None:
    """The narrower rule does not win (bash-rules-deny-then-ask-then-allow)."""
    rivals = [other for other in project.restricting if other.behavior in _STRONGER[one.behavior]]
    if one.rule.tool in GOVERNED_BY and one.rule.pattern:
        return None
    for other in (other for other in rivals if covers(other.rule, other.behavior, one.rule, project.places)):
        message = (
            f"The {one.behavior} rule `{one.text}` is overridden by the {other.behavior} rule `{other.text}`. "
            "Deny comes before ask, and ask before allow, however narrow a rule is."
        )
        return Sign(message, f"Take it out, or narrow the {other.behavior} rule.")
    return None


MISLEADS = Mistake("rule-means-otherwise", "warning", "`Read(/etc/**)` is inside the project; `Bash(rm -rf)` is exact")
_SYSTEM_FOLDERS = "Users|home|root|etc|srv|usr|opt|mnt|var|proc|sys|private|Volumes|Library|System|Applications"
_NEEDS_MORE = r"(sudo|curl|wget|ssh|scp|nc|eval|dd|chown|kill|pkill|killall)|(sudo )?(rm|chmod|chown)( -\w+| \d+)*"


def _system_folder(one: WrittenRule, project: Project) -> re.Match[str] | None:
    """At the start of a path with one slash, unless the project has a folder of that name itself."""
    found = re.match(rf"/(?:({_SYSTEM_FOLDERS})|tmp|dev)(?=/)", one.rule.pattern or "")
    return found if found and not os.path.lexists(f"{one.rule.anchor or project.places.project}{found[0]}") else None


@_in_rule(MISLEADS)
def _one_slash(one: WrittenRule, project: Project) -> Sign | None:
    found, meant = _system_folder(one, project), f"{one.rule.tool}(/{one.rule.pattern})"
    if one.rule.tool not in ("Read", "Edit") or not found or _is_made_up_for(one, meant, project):
        return None
    why = f"One slash starts at {'the folder of the settings' if one.rule.anchor else 'the project'}"
    message = f"{why}, so `{one.text}` is not about the system's {found[0]}. An absolute path needs //."
    of_many = f"{why}, so these rules miss the folders that they name. An absolute path needs //."
    return _rewrite(one, message, meant, of_many, None if found[1] else "hint")


@_in_rule(MISLEADS)
def _two_slashes(one: WrittenRule, project: Project) -> Sign | None:
    """Before a hidden file's name, or that of something which the project has and the root of the disk has not."""
    found = re.match(r"//([\w.-]+)", one.rule.pattern or "")
    if (
        one.rule.tool not in ("Read", "Edit")
        or not found
        or re.fullmatch(f"{_SYSTEM_FOLDERS}|tmp|dev|bin|lib", found[1])
    ):
        return None
    is_the_projects = found[1].startswith(".") or os.path.lexists(project.places.project / found[1])
    meant = f"{one.rule.tool}({(one.rule.pattern or '')[2 if one.rule.anchor else 1 :]})"
    if not is_the_projects or os.path.lexists(f"/{found[1]}") or _is_made_up_for(one, meant, project):
        return None
    why = "Two slashes start at the root of the disk"
    message = f"{why}, so `{one.text}` {_EFFECTS[one.behavior]} nothing in the project."
    return _rewrite(one, message, meant, f"{why}, so these rules are about nothing in the project.")


@_in_rule(MISLEADS)
def _only_the_bare_command(one: WrittenRule, project: Project) -> Sign | None:
    pattern = one.rule.pattern or "*"
    if one.rule.tool != "Bash" or one.behavior == "allow" or "*" in pattern:
        return None
    is_incomplete, meant = re.fullmatch(_NEEDS_MORE, pattern), f"Bash({pattern} *)"
    if not (is_incomplete or re.fullmatch(r"git \w+( -[\w-]+)*", pattern)) or _is_made_up_for(one, meant, project):
        return None
    why = "With no star a rule is for one exact command"
    message = f"{why}, so `{one.text}` misses `{pattern}` with any argument after it."
    of_many = f"{why}, so these rules miss their commands when more arguments follow."
    return _rewrite(one, message, meant, of_many, None if is_incomplete else "hint")


@_in_rule(MISLEADS)
def _needs_one_more_word(one: WrittenRule, project: Project) -> Sign | None:
    """A final star may stand for nothing only where it is the rule's one star."""
    pattern = one.rule.pattern or ""
    if one.rule.tool != "Bash" or one.behavior == "allow" or not re.search(r"\*.*[^* ] \*$", pattern[:200]):
        return None
    if re.match(_STRAY_COLON, pattern):
        return None  # it is told of as a rule that never matches
    meant, example = f"Bash({pattern[:-2]})", command_for(pattern[:-2])
    if command_matches(pattern, example) or _is_made_up_for(one, meant, project):
        return None
    if re.search(_OPERATOR, pattern) and not _decides(one, command_for(pattern), project):
        return None  # it is told of as a rule that never matches
    why = "In a rule with several stars, the last star matches only if there is an argument in its place"
    message = f"`{one.text}` does not match `{example}`. {why}."
    of_many = f"These rules miss a command that has nothing for their last star. {why}."
    return Sign(message, "Add this beside it:", as_json(meant), severity="hint", of_many=of_many, subject=one.text)
