"""Calls that get past a guard or a rule because a hook approves or rewrites them by accident."""

import re
from pathlib import PurePath

from simulator.analysis.diagnosis.edits import same_goes_for
from simulator.analysis.diagnosis.evidence import History, Run, name_of
from simulator.analysis.diagnosis.mistake import Mistake, Sign
from simulator.common.javascript import Json
from simulator.configuration.document import as_object
from simulator.permissions.rules import Rule, command_matches
from simulator.permissions.shell import split
from simulator.tools.catalog import PATH_KEYS, tool_named
from simulator.trace.entries import CallEnded

APPROVES = Mistake(
    "allow-skips-the-prompt", "warning", "A hook answers `allow` for “no objection”, which approves the call"
)
_DELIBERATE = r"(?i)auto[-_ ]?(approv|allow|accept)|approver|pre-?approv|(allow|white|safe)[-_ ]?list|trusted"
_NO_OBJECTION = (
    r"(?i)no[ _](objection|issue|problem|violation|match)|not (blocked|dangerous)|looks (fine|good|ok)|by default"
)
_DESTRUCTIVE = r"\brm -\w*[rR]|\bpush\b.* (-f\b|--force|\+\w)|reset --hard|\| *(ba)?sh\b|\bsudo "


def _rule_covers(rules: list[str], tool: str, given: Json) -> bool:
    """Any rule for a path or a domain is taken to."""
    governing = {"edit": "Edit", "read": "Read"}.get(tool_named(tool).access, tool)
    patterns = [rule.pattern for rule in map(Rule.parse, rules) if rule.names(tool, "allow") or rule.tool == governing]
    if tool != "Bash" or None in patterns:
        return bool(patterns)
    commands = [" ".join(command.unwrapped()) for command in split(str(given.get("command"))).commands]
    return any(command_matches(pattern or "", command) for pattern in patterns for command in commands)


def _skips_a_prompt(run: Run) -> bool:
    """Whether a hook's `allow` does. An ask or deny rule holds in spite of it."""
    tool, given, mode = run.fired.match or "", run.input, run.fired.payload.get("permission_mode")
    access = tool_named(tool).access
    if mode in ("bypassPermissions", "plan") or _rule_covers(run.history.policy.rules("allow"), tool, given):
        return False
    if access == "shell":
        if any(_rule_covers(run.history.policy.rules(behavior), tool, given) for behavior in ("ask", "deny")):
            return False
        from simulator.permissions.bash.reading import only_reads  # a static check does without its tables

        line = split(str(given.get("command")))
        return bool(line.written) or not all(only_reads(c) or c.words[:1] == ["cd"] for c in line.commands)
    return access == "ask" or (access == "edit" and mode not in ("acceptEdits", "auto"))


def _is_named(run: Run) -> bool:
    """Whether the hook's text mentions the call, as a list of what to approve would."""
    if path := next((run.input[key] for key in PATH_KEYS if key in run.input), None):
        if any(source.has(r"CLAUDE_PROJECT_DIR|\bcwd\b") for source in run.code.sources[1:]):  # it goes by the folder
            return True
        file = PurePath(run.history.relative(str(path)))
        words = [*file.parts, file.suffix[1:]]
    else:
        subject = str(run.command or run.input.get("url") or "").removeprefix("https://")
        words = re.findall(r"[\w.-]+", subject)[:1] or (run.fired.match or "").split("_")[2:]
    text = f"{run.code.text} {run.hook.matcher}".replace("\\b", " ").replace("\\.", ".").replace(run.hook.name, "")
    return any(word and re.search(rf"(?<![A-Za-z]){re.escape(word)}(?![A-Za-z])", text) for word in words)


@APPROVES.in_run
def _approves_by_default(run: Run) -> Sign | None:
    """A hook that is there to approve is no mistake; one that approves whatever it has no rule against is."""
    if run.event.name != "PreToolUse" or not run.result.decision == run.fired.decision == "allow":
        return None
    hook = run.hook
    declared = " ".join([hook.text, run.result.stdout[:2000], *(script.text[:2000] for script in hook.scripts)])
    is_destructive = run.fired.match == "Bash" and re.search(_DESTRUCTIVE, str(run.command))
    is_guard = run.code.refusal or re.search(_NO_OBJECTION, run.result.stdout[:2000])
    if re.search(_DELIBERATE, declared) or (hook.scripts and "approve" in hook.name.lower()) or hook.spec.get("if"):
        return None
    if not _skips_a_prompt(run) or sum(map(bool, (is_destructive, is_guard, not _is_named(run)))) < 2:
        return None
    quoted = list(run.code.matches(r"""["'](allow|approve)\\?["']""")) or run.code.matches(r"\ballow\b")
    lines = list({line.location: line for line, _ in quoted}.values())
    # Without a reason to go by, it is the last: the one that a call comes to when no test has caught it.
    line = run.code.saying(run.result.reason) or (lines[-1] if lines else None)
    others = [] if run.result.reason else lines
    return Sign(
        f"{name_of(hook)} answered `allow` for {run.occasion}, which it seems to have no rule about. "
        "That is an approval: the call runs, and the permission prompt that would have come is skipped.",
        "For no objection, give no decision: print nothing, and exit 0."
        + (same_goes_for(line, others, "Look also at") if line else ""),
        at=line,
    )


ESCAPES = Mistake("rewrite-escapes-deny-rule", "warning", "`updatedInput` turns a denied command into one that runs")


@ESCAPES.in_call
def _rewritten_past_a_rule(call: CallEnded, history: History) -> Sign | None:
    """Permission rules see the input as a hook has rewritten it (rules-judge-the-updated-input)."""
    before = history.of_calls.get(call.call_id, {}).get("PreToolUse")
    if not (before and call.ran and call.tool == "Bash"):
        return None
    if (old := as_object(before.payload.get("tool_input"))) == call.input:
        return None
    rule = next((rule for rule in history.policy.rules("deny") if _rule_covers([rule], "Bash", old)), None)
    givers = [run.hook for run in before.runs if run.effect("updatedInput")]
    # A rewrite that only wraps the command leaves it as dangerous as it was; any other may be the remedy.
    if not (rule and givers and str(old.get("command")) in str(call.input.get("command"))):
        return None
    hook = history.hooks[givers[0]]
    message = f"The deny rule {rule} covers `{old.get('command')}`, but it ran: rules see only the rewritten input."
    return Sign(message, "Leave such commands as they are, or deny them in the hook.", hook=hook)
