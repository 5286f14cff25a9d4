"""Steps that make one hook fire."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise
from pathlib import Path, PurePosixPath

from simulator.analysis.patterns import examples
from simulator.analysis.rule_examples import command_for, path_for
from simulator.common import models
from simulator.common.events import EVENTS, Event
from simulator.common.javascript import Json
from simulator.configuration.code import code_of
from simulator.configuration.definitions import BUILT_IN_AGENTS
from simulator.configuration.document import read_text
from simulator.hooks.condition import rules_in
from simulator.hooks.matcher import listed_names, matches_all, mismatch
from simulator.permissions.rules import Rule
from simulator.scenario.parts import PROJECT
from simulator.scenario.scenario import bind
from simulator.scenario.stock.calls import CODE, PROMPTING, TEXTS, agent_call
from simulator.scenario.stock.fitting import calls_in
from simulator.scenario.stock.reaching import PROMPT, REPLY, steps_reaching
from simulator.tools.catalog import CURRENT_NAMES, TOOLS, mcp_server, names_of
from simulator.trace.hooks import Hook

MAX_SAMPLES = 4
_USUAL_VALUES = {"tool_name": tuple(TOOLS), "agent_type": BUILT_IN_AGENTS, "to_model": models.NAMES}
# A write to a protected folder brings a prompt under any allow rule.
_OTHER_COMMANDS = {"npm test": "ls", PROMPTING: "touch .vscode/tasks.json"}
_NEVER_HEARD = {("agent", "SubagentStart"), ("skill", "SubagentStop"), ("skill", "TeammateIdle")}
_IN_A_SUBAGENT = (
    *("PreToolUse", "PermissionRequest", "PermissionDenied", "PostToolUse", "PostToolUseFailure", "PostToolBatch"),
    *("TaskCreated", "TaskCompleted", "Stop", "SubagentStop"),
)
_ON_FILES = ("Read", "Write", "Edit")
_SUFFIX_TEST = (
    r"""(?m)(?:(?<=[*"' |(,\[])\\*|(?<=[*+])\\+)\.(?:[({](?:\?:)?([\w|,?]+)|(\w+)\b(?!\.))"""
    r"""|(?:^\s*|\bin |;; *)(\w+(?: ?\| ?\w+)*)\)|(?:ext|EXT|suffix)\w*\W* ==?=? \W?(\w+)"""
)
_FOLDER_TEST = r"""(?:[=~] +|^\s*|\bin )["']?\.?\*["']?/?([\w-]+(?:/[\w-]+)*)/["']?\.?\*"""
_NOT_WORKED_IN = r"node_modules|\b(dist|build|vendor|target|venv|coverage)\b|generated|test|spec"
_SAFE_NAME = re.compile(r"[\w.:-]{1,100}")


def samples_for(hook: Hook, usual: Sequence[str] = (), denied: Sequence[str] = ()) -> list[Json]:
    """Parts of scenarios, as `steps_reaching` gives them, for the first few values that its matcher selects.

    There are none for a hook that can never run. `usual` has the suffixes of the project's files, commonest first,
    and `denied` its deny rules.
    """
    if hook.off or hook.type not in EVENTS[hook.event].handlers:
        return []
    event, condition = EVENTS[hook.event], hook.spec.get("if")
    is_unheard = hook.source == "skill" and not event.reaches_skills
    if is_unheard or (hook.source, hook.event) in _NEVER_HEARD:
        return []
    if condition:
        rule = Rule.parse(condition)
        names = names_of(CURRENT_NAMES.get(rule.tool, rule.tool))
        is_several = len(rules_in(condition)) > 1  # only a freak of a path would pass that
        if is_several or not event.is_about_a_call or mismatch(hook.matcher, event.name, names):
            return []
        subject = _subject_of(rule)
        if subject and rule.tool in _ON_FILES and str(rule.pattern).endswith(("/", "/*", "/**")):
            subject = str(PurePosixPath(subject).with_name(f"example.{_suffixes_for(hook, usual)[0]}"))
        calls: list[tuple[str | None, str | None]] = [(rule.tool, subject)]
    else:
        calls = [(value, None) for value in values_matching(hook.matcher, event)]
        if calls == [(None, None)] and event.is_about_a_call and suffixes_named(hook):
            calls.append(("Write", None))
    parts = [
        steps_reaching(event.name, value, one)
        for value, subject in calls
        for one in ([subject] if subject or value not in _ON_FILES else _files_for(hook, usual, denied))
    ]
    return [_in_scope(hook, part) for part in parts if part["steps"]][:MAX_SAMPLES]


def _files_for(hook: Hook, usual: Sequence[str], denied: Sequence[str]) -> list[str | None]:
    """The events of a prompt have files of their own, which bring one."""
    if hook.event.startswith("Permission"):
        return [None]
    # A deny rule would refuse the call before the hook is asked.
    free = (name for name in _folders_acted_on(hook) if not any(PurePosixPath(name).name in str(one) for one in denied))
    folder = next(free, "src")
    return [f"{folder}/example.{suffix}" for suffix in _suffixes_for(hook, usual)]


def _folders_acted_on(hook: Hook) -> Iterator[str]:
    """As in `[[ $file == */db/migrations/* ]]`, unless that is the test by which it leaves."""
    lines = [line.text for line in code_of(hook).lines if line.is_shell]
    for line, following in pairwise([*lines, ""]):
        if found := re.search(_FOLDER_TEST, line):
            before, rest = line[: found.start()], line[found.end() :]
            rest += f" {following}" if re.search(r"(then|\))\s*$", rest) else ""
            leaves = re.search(r"(\|\||&&|then|\)) +(exit 0|continue|return)\b", rest)
            is_negated = bool(re.search(r"!$|! ", before)) or bool(leaves and leaves[1] == "||")
            if is_negated == bool(leaves) and not re.search(_NOT_WORKED_IN, found[1]):
                yield found[1]


def _suffixes_for(hook: Hook, usual: Sequence[str]) -> list[str]:
    """Of a file that the hook acts on. One that names only the likes of .md may skip them, so it gets code too."""
    named = suffixes_named(hook)
    ranked = [*(suffix for suffix in usual if suffix in named), *named]
    code = next(suffix for suffix in (*ranked, *usual, "py") if suffix in CODE)
    return [code] if code in named else [*ranked[:1], code]


def suffixes_named(hook: Hook) -> list[str]:
    """As in *.ts, ".ts", \\.(ts|tsx)$ or a case of ts|tsx; and not in the name of one file."""
    found = re.findall(_SUFFIX_TEST, code_of(hook).text)
    return [word for words in found for word in re.findall(r"\w+", " ".join(words)) if word in TEXTS]


def past_rules(part: Json, rules: dict[str, list[str]]) -> Json | None:
    """With another command where the project's rules would settle the stock one. None if they take its tool away."""
    denying, allowing = ([Rule.parse(str(text)) for text in rules.get(kind, ())] for kind in ("deny", "allow"))
    for tool, given in (next(iter(call.items())) for call in calls_in(part)):
        if any(rule.pattern is None and rule.names(tool, "deny") for rule in denying):
            return None
        if tool == "Bash" and (command := given["command"]) in _OTHER_COMMANDS:
            settling = denying + allowing if command == PROMPTING else denying
            if any(rule.fits_command(command) for rule in settling):
                given["command"] = _OTHER_COMMANDS[command]
    return part


def values_matching(matcher: str | None, event: Event) -> list[str | None]:
    """None stands for any value."""
    if matcher is None or matches_all(matcher) or not event.matches:
        return [None]
    if event.matches == "file_path":  # file-changed-matcher-is-the-watch-list
        named = [name.strip() for name in matcher.split("|")]
    else:
        named = listed_names(matcher, event.name) or examples(matcher)
    if event.is_about_a_call:
        named = [_as_tool(name) for name in named]
    usual = event.values or _USUAL_VALUES.get(event.matches, ())
    if event.values or event.matches == "to_model":
        named = [name for name in named if name in usual]
    values = (value for value in dict.fromkeys((*named, *usual)) if _SAFE_NAME.fullmatch(value) and value.strip("."))
    return [value for value in values if not mismatch(matcher, event.name, names_of(value))]


def _as_tool(text: str) -> str:
    """A whole tool name around the text that a matcher looks for."""
    checked = tuple(name.lower() for name, tool in TOOLS.items() if tool.is_checked)
    if (text.lower().startswith(checked) and not text.islower()) or text in TOOLS:
        return text  # Bash(rm *) is a broken matcher for Bash, and no piece of an MCP tool's name
    if text in CURRENT_NAMES:
        return CURRENT_NAMES[text]
    server, _, tool = text.removeprefix("mcp__").partition("__") if text.startswith("mcp__") else ("", "", text)
    return text if mcp_server(text) and tool else f"mcp__{server.rstrip('_') or 'example'}__{tool or 'example'}"


def _subject_of(rule: Rule) -> str | None:
    """A command or a path that fits the rule's pattern."""
    if rule.pattern is None:
        return None
    if rule.tool == "Bash":
        return command_for(rule.pattern)
    return _path_fitting(rule.pattern)


def _path_fitting(glob: str) -> str:
    path = path_for(glob)
    return path[1:] if path.startswith("/") else path.removeprefix("./")


def _in_scope(hook: Hook, part: Json) -> Json:
    """A skill's hooks start when it is invoked, and an agent's last while it runs."""
    if hook.source == "skill":
        part["steps"] = [{"user": f"/{hook.owner}"}, {"claude": "The skill is loaded."}, *part["steps"]]
        if hook.paths:
            read = {"Read": {"file_path": f"{PROJECT}/{_path_fitting(hook.paths[0])}"}}
            part["steps"][:0] = [dict(PROMPT), {"tools": [read]}, dict(REPLY)]
    elif hook.source == "agent" and hook.event not in _IN_A_SUBAGENT:  # it hears these only as the session's own agent
        part["session"]["agent"] = hook.owner
    elif hook.source == "agent" and hook.owner:
        calls = [step for step in part["steps"] if "tools" in step and hook.event != "SubagentStop"]
        if re.search(r"(?m)^isolation: *\W?worktree", read_text(Path(hook.location.file)) or ""):
            # It may edit only its own worktree, which has only what is committed.
            calls = bind(calls, "", f"{PROJECT}/")
            part["session"]["git"] = True
        part["steps"] = [dict(PROMPT), {"tools": [agent_call(hook.owner, calls)]}, dict(REPLY)]
        part["files"].pop(f".claude/agents/{hook.owner}.md", None)
    return part
