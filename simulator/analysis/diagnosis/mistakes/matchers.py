"""Matchers that select nothing, or less than they seem to."""

import re
from collections.abc import Iterable, Iterator

from msgspec import Struct

from simulator.analysis.diagnosis.edits import new_value, setting
from simulator.analysis.diagnosis.evidence import Policy, fits_the_call, selects
from simulator.analysis.diagnosis.finding import SEVERITIES, Severity
from simulator.analysis.diagnosis.mistake import Mistake, Sign, when_it_runs
from simulator.analysis.patterns import alternatives, examples
from simulator.analysis.rule_examples import as_globs
from simulator.common import models
from simulator.common.events import EVENTS, Event
from simulator.common.wording import listing, nearest, one_line
from simulator.configuration.code import code_of
from simulator.configuration.definitions import BUILT_IN_AGENTS
from simulator.hooks.matcher import compiled, listed_names, matches_all, mismatch
from simulator.permissions.rules import Rule
from simulator.tools.catalog import CURRENT_NAMES, TOOLS, mcp_server
from simulator.trace.entries import Fired
from simulator.trace.hooks import Hook, Location

TOOL_NAMES = (*TOOLS, *CURRENT_NAMES)
# Beside a name that works, one of these is harmless: it serves older releases.
RETIRED = {
    "MultiEdit": "Edit",
    "NotebookRead": "Read",
    "LS": "Bash",
    "TodoRead": "TaskList",
    "SlashCommand": "Skill",
    "BashOutput": "TaskOutput",
    "KillShell": "TaskStop",
    "KillBash": "TaskStop",
}
_TESTS_THE_TOOL = re.compile(r"""\btool(?:_?[nN]ame)? *={2,3} *\\?["']?([\w-]+)""")
_CONDITIONS = "These matchers are conditions, but a matcher is only a tool's name, {}."
_NO_TOOL = "0"


class _Dead(Struct):
    """One alternative of a matcher that selects nothing."""

    why: str
    meant: str | None  # what to write in its place
    conditions: list[str] = []  # what belongs in `if`
    severity: Severity = "error"


def _place(hook: Hook) -> Location:
    return Location(hook.location.file, hook.matcher_line)


NEVER_MATCHES = Mistake(
    "matcher-never-matches", "error", "A matcher, or a part of one, fits nothing: `bash`, `mcp__github`, `Bash(git *)`"
)


@NEVER_MATCHES.in_hook
def _dead_matcher(hook: Hook, policy: Policy) -> Sign | None:
    event, matcher = EVENTS[hook.event], hook.matcher or ""
    if matches_all(matcher) or event.matches in (None, "file_path"):
        return None
    if event.is_about_a_call and _TESTS_THE_TOOL.search(matcher):
        is_partly_alive = any(selects(hook, tool) for tool in TOOLS)
        outcome = "so that part fits no call" if is_partly_alive else "so no call fits"
        return None if selects(hook, _NO_TOOL) else _expression(hook, outcome)
    if matcher in RETIRED and any(selects(twin, RETIRED[matcher]) for twin in policy.twins_of(hook)):
        return None
    listed = listed_names(matcher, event.name)
    parts = alternatives(matcher) if listed is None else listed
    is_invalid = listed is None and not compiled(matcher)
    dead = {part: fault for part in parts if (fault := _fault(part, event, is_exact=listed is not None))}
    living = [part for part in parts if part not in dead]
    if living:
        dead = {part: fault for part, fault in dead.items() if _is_a_loss(part, fault, hook)}
    if not dead and not is_invalid:
        return None
    corrected = "|".join(dict.fromkeys(filter(None, (dead[part].meant if part in dead else part for part in parts))))
    if is_invalid:
        opening = "is not a valid JavaScript regular expression, so its hooks never run."
    else:
        opening = f"never matches on {listing(dead)}." if living else "matches nothing, so its hooks never run."
    message = " ".join([f"The matcher `{one_line(matcher)}` {opening}", *dict.fromkeys(f.why for f in dead.values())])
    severity = "error" if is_invalid else min((fault.severity for fault in dead.values()), key=SEVERITIES.index)
    rules = [rule for fault in dead.values() for rule in fault.conditions]
    if not (corrected and compiled(corrected)):
        return Sign(message.strip(), _choices(event), "", _place(hook), severity)

    def would_match(fired: Fired) -> bool:
        is_skipped = any((skip.hook, skip.reason) == (hook.id, "matcher") for skip in fired.skipped)
        if not is_skipped or mismatch(corrected, event.name, (fired.match or "",)):
            return False
        of_this_tool = [rule for rule in rules if Rule.parse(rule).tool == fired.match]
        return not of_this_tool or any(fits_the_call(rule, fired) for rule in of_this_tool)

    edit = new_value(_place(hook), "matcher", matcher, corrected, is_safe=corrected.lower() == matcher.lower())
    advice, text = _as_conditions(parts, dead) if rules else ("Write:", edit)
    return Sign(message.strip(), advice, text, _place(hook), severity, matters_at=would_match)


def _as_conditions(parts: Iterable[str], dead: dict[str, _Dead]) -> tuple[str, str]:
    """An `if` holds for every call of its handler, so the parts that need none keep a group to themselves."""
    narrowed = {part: fault for part, fault in dead.items() if fault.conditions}
    rest = (dead[part].meant if part in dead else part for part in parts if part not in narrowed)
    kept = "|".join(dict.fromkeys(filter(None, rest)))
    tools = "|".join(dict.fromkeys(tool for fault in narrowed.values() for tool in str(fault.meant).split("|")))
    conditions = [setting("if", rule) for fault in narrowed.values() for rule in fault.conditions]
    advice = f"Leave the matcher `{kept}` here, and copy the group. Give the copy" if kept else "Give the group"
    advice += " this matcher. Then " + (
        "repeat each entry of its `hooks` list once for each `if`, with that `if` beside its `type`:"
        if conditions[1:]
        else "put the `if` in each entry of its `hooks` list, beside its `type`:"
    )
    return advice, "\n".join([setting("matcher", tools), *conditions])


def _expression(hook: Hook, outcome: str) -> Sign:
    """Such as `tool == "Bash" && …`. Claude Code reads it as a regular expression, in which `||` fits any name."""
    matcher = hook.matcher or ""
    message = f"The matcher `{one_line(matcher)}` is a condition, but a matcher is only a tool's name, {outcome}."
    named, place = _TESTS_THE_TOOL.findall(matcher), _place(hook)
    is_understood = len(named) == len(re.findall(r"\btool(?:_?[nN]ame)?\b", matcher)) and re.match(r"\W*tool", matcher)
    edit = new_value(place, "matcher", matcher, "|".join(dict.fromkeys(named))) if is_understood else ""
    advice = "Test the input in the script, or with `if` on the handler, and name" if "&&" in matcher else "Name"
    advice += " the tools, joined by |" + (":" if edit else ".")
    return Sign(message, advice, edit, place, of_many=_CONDITIONS.format(outcome))


def _is_a_loss(part: str, fault: _Dead, hook: Hook) -> bool:
    """Beside parts that work, it is none if they cover it, or if it may be meant for another release or program."""
    if part in RETIRED or not fault.meant:
        return False
    return bool(fault.conditions or mismatch(hook.matcher, hook.event, tuple(examples(fault.meant)[:1]) or ("",)))


def _choices(event: Event) -> str:
    if event.values:
        return f"Use {listing(event.values, 'or')}."
    return f"Write a name, names joined by |, or a regular expression, for the event's {event.matches}."


def _fault(part: str, event: Event, is_exact: bool) -> _Dead | None:
    known = TOOL_NAMES if event.is_about_a_call else models.NAMES if event.matches == "to_model" else event.values
    regex = None if is_exact else compiled(part)
    if part in known or (regex and any(regex.find(name) for name in known)):
        return None
    if event.is_about_a_call and (fault := _rule_as_matcher(part, is_exact)):
        return fault
    if not is_exact and not regex:
        mended = re.sub(r"(?<![.\])])\*", ".*", part.replace("(?i)", ""))
        return _Dead("", nearest(mended, known, 1) or mended)
    if event.is_about_a_call:
        return _no_such_tool(part) if is_exact else _no_tool_fits(part)
    if event.matches == "to_model":
        is_family = is_exact and any(part.lower() in name for name in known)
        return _Dead("It is held against the model's whole id.", f".*{part.lower()}.*") if is_family else None
    if event.matches == "agent_type":
        meant = nearest(part, BUILT_IN_AGENTS, 1)
        return _Dead("Case counts.", meant, severity="hint") if meant and meant != part else None
    if not known:
        return None
    return _Dead(f"{event.name} matches on {event.matches}: {listing(known, 'or')}.", nearest(part, known))


def _rule_as_matcher(part: str, is_exact: bool) -> _Dead | None:
    """A matcher sees only a tool's name, so a permission rule matches nothing (permission-rule-as-matcher)."""
    why = "A matcher sees only the tool's name, never its input."
    rule = Rule.parse(part.strip("^$ ").replace("\\(", "(").replace("\\)", ")"))
    if "(" in part and (tool := nearest(rule.tool, TOOLS, 1)):
        tools, text = [tool], rule.pattern or ""
    elif (found := re.fullmatch(r"(\w+)(?:[: ] ?|\.(?![*+])|(?=\.))(.+)", part)) and found[1] in TOOLS:
        tools, text = [found[1]], found[2]
    elif is_exact and " " in part:
        tools, text = ["Bash"], part
    elif re.fullmatch(r"\.?\*\\?\.\w+\$?", part):
        tools, text = ["Edit", "Write"], part
    else:
        return None
    globs = as_globs(re.sub(r"(?<=\w)\.\*$", "*", text) if tools == ["Bash"] else text)
    if tools == ["Bash"] and "(" not in part:  # it was meant as the start of a command, and a rule is for the whole
        globs = [glob if glob.endswith("*") else f"{glob} *" for glob in globs]
    return _Dead(why, "|".join(tools), [f"{tool}({glob})" for tool in tools for glob in globs if glob])


def _no_such_tool(name: str) -> _Dead | None:
    if mcp_server(name) and not name.endswith("__"):
        return None
    if name.startswith("mcp_"):
        server = name.removeprefix("mcp").strip("_")
        why = "A plain name must be the whole name, and an MCP tool's is mcp__SERVER__TOOL."
        return _Dead(why, f"mcp__{server}__.*" if server else "mcp__.*")
    if name in RETIRED:
        return _Dead(f"Claude Code no longer has {name}.", RETIRED[name], severity="warning")
    if meant := nearest(name, TOOL_NAMES, 0.8):
        is_case = meant.lower() == name.lower()
        why = f"Case counts: the tool is {meant}." if is_case else f"No tool is named {name}."
        return _Dead(why, meant, severity="error" if is_case or len(name) - len(meant) < 2 else "warning")
    return _Dead(f"hooksim knows no tool named {name}.", None, severity="warning" if name[0].isupper() else "error")


def _no_tool_fits(part: str) -> _Dead | None:
    """It fits no built-in tool. Unless it is anchored, it may still be meant for a piece of an MCP tool's name."""
    texts = examples(part, "")
    if all(re.search(r"[^\w-]", text) for text in texts) and "." not in part.replace("\\.", "").replace(".*", ""):
        return _Dead("A matcher sees only the tool's name, never its input.", None)
    recased = re.sub(r"(?<![\\\w])[A-Za-z]+\b", lambda word: nearest(word[0], TOOL_NAMES, 1) or word[0], part)
    if recased != part and not part.startswith(".*") and "mcp" not in part:
        return _Dead("Case counts.", recased, severity="error" if part.startswith("^") else "warning")
    is_closed = part.startswith("^") and part.endswith("$") and not re.search(r"[*+?\[{(]", part)
    return _no_such_tool(part[1:-1]) if is_closed and part[1:-1] else None


IGNORED = Mistake("matcher-is-ignored", "warning", "A matcher on an event that has none, so the hook runs every time")


@IGNORED.in_hook
def _ignored_matcher(hook: Hook, _: Policy) -> Sign | None:
    """An event with nothing to match ignores its matcher (other-events-ignore-matchers-and-never-pass-if)."""
    if EVENTS[hook.event].is_about_a_call and _TESTS_THE_TOOL.search(hook.matcher or "") and selects(hook, _NO_TOOL):
        return _expression(hook, "and with `||` in it every call fits")
    if EVENTS[hook.event].matches or matches_all(hook.matcher) or hook.matcher in (".*", ".+", "**", hook.event):
        return None
    message = (
        f"{hook.event} ignores matchers, so its hooks run every time, and not only for `{one_line(str(hook.matcher))}`."
    )
    advice = "Take the matcher out, and test the payload in the script."
    return Sign(message, advice, at=_place(hook), matters_at=when_it_runs(hook))


NOT_OFFERED = Mistake("tool-is-not-offered", "warning", "A hook only on Glob or Grep, which a session with Bash lacks")


@NOT_OFFERED.in_hook
def _search_tools(hook: Hook, policy: Policy) -> Sign | None:
    """Claude has no Glob or Grep while it has Bash (glob-and-grep-exist-only-without-bash)."""
    if not EVENTS[hook.event].is_about_a_call or hook.source == "agent" or "Bash" in policy.rules("deny"):
        return None
    named = listed_names(hook.matcher or "*", hook.event)
    if not named or not set(named) <= {"Glob", "Grep"} or any(selects(h, "Bash") for h in policy.on(hook.event)):
        return None
    message = (
        f"Claude gets {listing(named)} only where it has no Bash. Elsewhere it searches with Bash, past this hook."
    )
    corrected = new_value(_place(hook), "matcher", hook.matcher, f"{hook.matcher}|Bash")
    return Sign(message, "Match Bash too, and read tool_input.command:", corrected, _place(hook))


WATCHES_NOTHING = Mistake("watches-nothing", "error", "A FileChanged matcher that is empty or a pattern names no file")


@WATCHES_NOTHING.in_policy
def _watch_list(policy: Policy) -> Iterator[Sign]:
    """FileChanged watches only the files that its matchers name (file-changed-matcher-is-the-watch-list)."""
    hooks = policy.on("FileChanged")
    names = [name for hook in hooks for name in (hook.matcher or "").split("|")]
    if not hooks or any(name.strip() and not re.search(r"[*\\^$()]", name) for name in names):
        return
    givers = [hook for event in ("SessionStart", "CwdChanged") for hook in policy.on(event)]
    if not any(code_of(hook).has("watchPaths") or not code_of(hook).is_whole for hook in givers):
        yield Sign(
            "A FileChanged matcher is also the list of files to watch, taken letter for letter. No file is watched.",
            "Name the files, or give watchPaths from a SessionStart hook:",
            setting("matcher", ".env|package.json"),
            _place(hooks[0]),
            "warning" if givers else None,
            hooks[0],
        )
