"""Handlers whose type or options do not work where they stand."""

import re
import shlex
from collections.abc import Iterator

from simulator.analysis.diagnosis.edits import Edit, new_field, setting
from simulator.analysis.diagnosis.evidence import Policy, Run, is_gate, name_of
from simulator.analysis.diagnosis.mistake import Mistake, Sign, when_it_is_skipped, when_it_runs
from simulator.common.events import EVENTS, GUARD_EVENTS
from simulator.common.wording import listing
from simulator.configuration.code import code_of
from simulator.configuration.handlers import handler_of
from simulator.hooks.matcher import listed_names, mismatch
from simulator.trace.hooks import Hook

NEVER_RUNS = Mistake(
    "handler-never-runs", "error", "A type of handler that its event does not run, or a hook in a place where none runs"
)


@NEVER_RUNS.in_hook
def _unsupported(hook: Hook, _: Policy) -> Sign | None:
    event = EVENTS[hook.event]
    if hook.type not in event.handlers:
        message = f"{event.name} runs only {listing(event.handlers)} hooks, so this {hook.type} hook never runs."
        return Sign(message, *_as_a_command(hook), matters_at=when_it_is_skipped(hook))
    if (hook.type, event.name) == ("prompt", "PermissionRequest"):  # permission-request-ignores-prompt-and-skips-agent
        message = "PermissionRequest ignores a prompt hook's verdict, so the person is asked all the same."
        return Sign(message, "Move the hook to PreToolUse.", matters_at=when_it_runs(hook))
    if (hook.source, event.name) == ("agent", "SubagentStart"):  # frontmatter-hooks-last-while-the-subagent-runs
        message = "An agent's own hooks come into force after SubagentStart, so this one never runs for it."
        return Sign(message, "Move it to the settings, with:", setting("matcher", hook.owner))
    if (hook.type, event.name) == ("mcp_tool", "SessionStart") and not mismatch(hook.matcher, event.name, ("startup",)):
        message = "MCP servers are not connected yet when Claude Code starts, so this hook fails at every launch."
        advice, corrected = "Use a command hook, or keep it to later starts:", setting("matcher", "clear|compact")
        return Sign(message, advice, corrected, severity="warning")
    return None


def _as_a_command(hook: Hook) -> tuple[str, str]:
    if not handler_of(hook).asks_a_model:
        return "Replace it with a command hook whose script sends the same request.", ""
    if EVENTS[hook.event].stdout == "context":
        use = "If the prompt is meant for Claude, have a command print it."
    elif hook.event == "PreCompact":
        use = "A command can print the prompt, which then guides the summary, but cannot make Claude use a tool."
    else:
        advice = "Replace the prompt with a script that does its job, or move the hook to an event that runs"
        return f"{advice} {hook.type} hooks, such as PreToolUse or Stop.", ""
    command = setting("command", f"printf '%s\\n' {shlex.quote(hook.text)}")
    return f"{use} In place of `type` and `prompt`, write:", f"{setting('type', 'command')}, {command}"


@NEVER_RUNS.in_policy
def _never_in_force(policy: Policy) -> Iterator[Sign]:
    for hook in policy.configured.hooks:
        if hook.off and hook.off.reason == "inactive":
            yield Sign(f"{hook.off.why}.", "Move it to an agent's frontmatter, and name that in `agent`.", hook=hook)


MILLISECONDS = Mistake(
    "timeout-in-milliseconds",
    "warning",
    "A `timeout` of 1000 or more; it is in seconds",
    "`timeout` is in seconds, and these look like milliseconds, so a hook that hangs is waited for far too long.",
)


@MILLISECONDS.in_hook
def _long_timeout(hook: Hook, _: Policy) -> Sign | None:
    timeout = handler_of(hook).timeout or 0
    is_round_minutes = timeout % 600 == 0 and timeout % 1000 != 0  # such as 1800 or 3600
    if timeout < 1000 or is_round_minutes:
        return None
    length = f"{timeout / 60:,.0f} minutes" if timeout < 7200 else f"{timeout / 3600:,.0f} hours"
    message = f"`timeout` is in seconds, so {timeout:.0f} lets a hook that hangs run for {length}."
    seconds = timeout / 1000
    # Under five seconds, the shorter time might cut off a hook that works today.
    edit = new_field(hook, "timeout", int(seconds) if seconds % 1 == 0 else seconds, is_safe=seconds >= 5)
    return Sign(message, "Write:", edit)


TIMES_OUT = Mistake("hook-times-out", "error", "A hook is cut off at its timeout; a guard then lets the call through")


@TIMES_OUT.in_run
def _timed_out(run: Run) -> Sign | None:
    if run.result.status != "timed out":
        return None
    outcome = "the switch is refused" if run.result.decision else run.unguarded
    return Sign(
        f"On {run.occasion}, {run.name} was cut off: {run.result.failure}. Its output is lost, and {outcome}.",
        *_more_time(run),
        severity=None if run.event.name in GUARD_EVENTS else "warning",
    )


def _more_time(run: Run) -> tuple[str, Edit | str]:
    """SessionEnd's hooks share a short budget (end-timeout-extends-only-its-own-hook)."""
    from simulator.hooks.attempt import MAX_END_TIMEOUT  # it brings the engine, which a static check does without

    hook, given = run.hook, handler_of(run.hook).timeout or 0
    seconds = max(10, round(max(run.result.seconds, given) * 4))
    if run.event.name == "SessionEnd":
        in_background = "Make it quicker, or leave the slow part running in the background with nohup."
        if hook.source == "plugin":
            why = f"A plugin's `timeout` does not raise SessionEnd's budget of {run.event.timeout} s."
            return f"{why} {in_background}", ""
        seconds = min(seconds, MAX_END_TIMEOUT)
        if seconds <= given or run.result.seconds < given - 1:
            return f"A longer `timeout` will not raise SessionEnd's budget any further. {in_background}", ""
    corrected = new_field(hook, "timeout", seconds) if given else setting("timeout", seconds)
    return "Make it quicker, or give it more seconds:", corrected


UNBOUND = Mistake("timeout-is-ignored", "warning", "An `async` hook outlasts its `timeout`, which does not bind it")


@UNBOUND.in_run
def _outlasted(run: Run) -> Sign | None:
    """A timeout does not bind a hook that is only `async` (timeout-binds-async-rewake-but-not-async)."""
    timeout = run.hook.spec.get("timeout") if run.hook.spec.get("async") else None
    if not timeout or run.result.seconds <= timeout or run.result.status == "timed out":
        return None
    message = f"{run.name} ran past its timeout of {timeout:g} s, which does not end an `async` hook."
    return Sign(message, "Let the script limit its own time, or take `timeout` out.")


ASYNC_GUARD = Mistake("async-cannot-block", "error", "A guard runs in the background, where its answer comes too late")
_IN_FOREGROUND = "Take `async` out, so that Claude Code waits for the answer."


@ASYNC_GUARD.in_hook
def _async_guard(hook: Hook, _: Policy) -> Sign | None:
    if not (hook.spec.get("async") and hook.event in GUARD_EVENTS and (line := code_of(hook).refusal)):
        return None
    message = (
        f"{name_of(hook)} looks like a guard ({line.quoted}), but it is `async`, so the call does not wait for it."
    )
    return Sign(message, _IN_FOREGROUND, severity="hint", matters_at=when_it_runs(hook))


@ASYNC_GUARD.in_run
def _late_refusal(run: Run) -> Sign | None:
    is_meant = run.hook.spec.get("asyncRewake") and run.event.name not in GUARD_EVENTS
    if not (run.fired.late and run.result.decision == "block" and is_gate(run.event.name)) or is_meant:
        return None
    if run.accident:
        return None
    message = f"{run.name} refused {run.occasion}, but from the background, so {run.unguarded}."
    return Sign(message, _IN_FOREGROUND)


ONCE = Mistake("once-is-ignored", "warning", "`once` outside a skill, or with a matcher that is not one exact name")


@ONCE.in_hook
def _once(hook: Hook, _: Policy) -> Sign | None:
    """`once` works only in a skill, under an exact matcher (once-needs-a-matcher-equal-to-the-tool-name)."""
    if not hook.spec.get("once"):
        return None
    if hook.source != "skill":
        message = f"`once` counts only in a skill's frontmatter, so {name_of(hook)} runs every time."
        return Sign(message, "Take it out, and let the script leave a marker file named for the session_id.")
    if EVENTS[hook.event].is_about_a_call and listed_names(hook.matcher or "*", hook.event) != [hook.matcher]:
        message = f"`once` needs a matcher that is exactly the tool's name, so {name_of(hook)} runs every time."
        return Sign(message, "Name one tool, such as:", setting("matcher", "Bash"))
    return None


DUPLICATE = Mistake("duplicate-handler", "warning", "Two copies of a handler run as one, with the last copy's options")


@DUPLICATE.in_hook
def _overridden_twin(hook: Hook, policy: Policy) -> Sign | None:
    """Equal handlers run once, as the last of them is written (last-duplicate-sets-the-timeout)."""

    def key(one: Hook) -> tuple[object, ...]:
        return one.text, one.matcher or "*", one.spec.get("if"), one.owner, one.source == "managed"

    last = next(other for other in reversed(policy.twins_of(hook)) if key(other) == key(hook))
    if not (differing := [name for name in ("timeout", "async") if hook.spec.get(name) != last.spec.get(name)]):
        return None
    message = (
        f"The same handler stands in {last.source_label}, line {last.location.line}. It runs once, with that copy's"
    )
    return Sign(f"{message} {listing(differing)}.", "Keep one of the two.")


HTTP_VARIABLE = Mistake(
    "http-variable-not-filled", "error", "A variable in an HTTP hook's URL, or one not allowed in a header"
)
_VARIABLE = r"\$\{?([A-Z_][A-Z0-9_]*)"


@HTTP_VARIABLE.in_hook
def _unfilled(hook: Hook, _: Policy) -> Sign | None:
    """A header gets only the variables in allowedEnvVars (http-headers-take-only-allowed-variables)."""
    if hook.type != "http":
        return None
    if found := re.search(_VARIABLE, hook.text):
        message = f"An HTTP hook's URL is not expanded, so the request goes to the very text ${found[1]}."
        return Sign(message, "Write the URL out, or use a command hook.", matters_at=when_it_runs(hook))
    allowed = hook.spec.get("allowedEnvVars", [])
    used = dict.fromkeys(re.findall(_VARIABLE, " ".join(hook.spec.get("headers", {}).values())))
    if not (missing := [name for name in used if name not in allowed]):
        return None
    message = f"A header uses {listing(missing)}, which `allowedEnvVars` does not list, so that is sent as empty text."
    return Sign(message, "Add:", setting("allowedEnvVars", allowed + missing), matters_at=when_it_runs(hook))
