"""A handler's `if`, which is narrower than a permission rule and looser than a check."""

import re
import shlex

from simulator.analysis.diagnosis.early_exits import exit_if
from simulator.analysis.diagnosis.edits import setting
from simulator.analysis.diagnosis.evidence import Policy, Run, name_of, selects
from simulator.analysis.diagnosis.mistake import Mistake, Sign, when_it_is_skipped
from simulator.analysis.diagnosis.mistakes.matchers import TOOL_NAMES
from simulator.analysis.rule_examples import misread_path
from simulator.common.events import EVENTS
from simulator.common.wording import nearest, one_line
from simulator.configuration.globs import without_braces
from simulator.hooks.condition import rules_in
from simulator.hooks.matcher import listed_names
from simulator.permissions.rules import Rule
from simulator.tools.catalog import mcp_server, tool_named
from simulator.trace.hooks import Hook

NEVER_PASSES = Mistake("if-never-passes", "error", "An `if` that no call can pass, such as `WebFetch(domain:…)`")
_IN_SCRIPT = "Take the `if` out, and test the payload in the script."
_ONE_EACH = "Copy the handler, and give each copy one of these:"


@NEVER_PASSES.in_hook
def _dead_condition(hook: Hook, _: Policy) -> Sign | None:
    if not (condition := hook.spec.get("if")) or not (fault := _fault(condition, hook)):
        return None
    why, advice, corrected = fault
    message = f"`if` {one_line(condition)} never passes, so {name_of(hook)} never runs: {why}."
    return Sign(message, advice, "\n".join(corrected), matters_at=when_it_is_skipped(hook))


def _fault(condition: str, hook: Hook) -> tuple[str, str, list[str]] | None:
    """Why, the advice, and the corrected lines."""
    rule = Rule.parse(condition)
    if not EVENTS[hook.event].is_about_a_call:
        return f"{hook.event} is not about one tool call", _IN_SCRIPT, []
    if len(several := rules_in(condition)) > 1:
        return "an `if` takes one rule, and this has several", _ONE_EACH, [setting("if", one) for one in several]
    if rule.tool.startswith("mcp__") and (not mcp_server(rule.tool) or "*" in rule.tool):
        matcher = setting("matcher", f"mcp__{rule.tool.split('__')[1].replace('*', '.*')}__.*")
        return "an `if` cannot select a whole MCP server", "Take the `if` out, and use the matcher:", [matcher]
    if rule.tool not in TOOL_NAMES and not mcp_server(rule.tool):
        if meant := nearest(rule.tool, TOOL_NAMES, 0.8):
            return f"no tool is named {rule.tool}", "Write:", [setting("if", str(Rule(meant, rule.pattern)))]
        is_a_name = re.fullmatch(r"[A-Z]\w+", rule.tool) and rule.tool != "MultiEdit"
        example = [setting("if", "Bash(git push *)")]
        return None if is_a_name else ("that names no tool", "Write one rule, such as:", example)
    if not selects(hook, "Agent" if rule.tool == "Task" else rule.tool):
        return f"the matcher keeps {rule.tool} out", "Write:", [setting("matcher", rule.tool)]
    return _pattern_fault(rule.tool, rule.pattern) if rule.pattern else None


def _pattern_fault(tool: str, pattern: str) -> tuple[str, str, list[str]] | None:
    """`if` can look only at a command or a path (if-cannot-select-a-domain-or-an-mcp-server, if-file-globs)."""
    access = tool_named(tool).access
    if access not in ("shell", "read", "edit") and tool != "PowerShell":
        return f"an `if` cannot look at the input of {tool}", _IN_SCRIPT, []
    if (found := re.match(r"(\w+):(?!\*$)", pattern)) and found[1] in tool_named(tool).parameters:
        return "an `if` cannot name a parameter", _IN_SCRIPT, []
    if access != "shell" and re.search(r"\{[^{}]*,[^{}]*\}", pattern[:200]):
        globs = without_braces(pattern[:200])
        return "braces do not expand", _ONE_EACH, [setting("if", f"{tool}({one})") for one in globs]
    if tool_named(tool).takes_a_file and (misread := misread_path(pattern)):
        why, globs = misread
        return why, _ONE_EACH if globs[1:] else "Write:", [setting("if", f"{tool}({one})") for one in globs]
    return None


ONE_TOOL = Mistake("if-names-one-tool", "warning", "`Edit(*.ts)` in an `if` does not cover Write, as it does in a rule")


@ONE_TOOL.in_hook
def _misses_its_twin(hook: Hook, policy: Policy) -> Sign | None:
    """An `if` for Edit does not pass for Write, nor the other way (if-names-one-tool)."""
    rule = Rule.parse(hook.spec.get("if", ""))
    other = {"Edit": "Write", "Write": "Edit"}.get(rule.tool)
    if not other or _fault(hook.spec["if"], hook):
        return None
    named = listed_names(hook.matcher or "*", hook.event) or ()
    covered = (Rule.parse(twin.spec.get("if", "")).tool for twin in policy.on(hook.event))
    if other not in named or rule.tool not in named or other in covered:
        return None
    message = (
        f"The matcher names {other}, but `if` {rule} passes only for {rule.tool}, so {name_of(hook)} misses {other}."
    )
    corrected = setting("if", str(Rule(other, rule.pattern)))
    skipped = when_it_is_skipped(hook)
    return Sign(message, "Add a second handler with:", corrected, matters_at=lambda f: f.match == other and skipped(f))


NOT_A_CHECK = Mistake(
    "if-is-not-a-check", "warning", "A hook trusts its `if`, and so decides calls that do not match it"
)


@NOT_A_CHECK.in_run
def _decided_in_doubt(run: Run) -> Sign | None:
    """`if` passes for a command that it cannot make out (if-bash-runs-when-it-cannot-be-sure)."""
    if not (run.result.doubt and run.result.decision) or run.hook.type != "command" or run.code.has("tool_input"):
        return None
    if not run.code.is_whole or (not run.hook.scripts and not run.code.refusal and "allow" not in run.hook.text):
        return None
    pattern = (Rule.parse(run.hook.spec["if"]).pattern or "").rstrip(":* ")
    words = [re.sub(r"[][.\\^$]", r"\\\g<0>", word) for word in pattern.replace("*", " ").split()]
    # What refuses must not miss a spelling that its `if` catches, and what approves must take nothing more.
    wanted = f'^"{" ".join(words)}[^;&|<>$`\\]*"$' if run.result.decision == "allow" else ".*".join(words)
    where, corrected = exit_if(f"{{ ! jq .tool_input.command | grep -q -e {shlex.quote(wanted)}; }}", run.hook)
    verb = {"block": "refused", "allow": "approved"}.get(run.result.decision, "held up")
    return Sign(
        f"{run.name} {verb} {run.call}, which does not match its `if` {run.hook.spec['if']}. "
        f"`if` errs towards running the hook, and {run.result.doubt}.",
        f"Check the command in the hook too, {where}" + (":" if corrected else "."),
        corrected,
    )
