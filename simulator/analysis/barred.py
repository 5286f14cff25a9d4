"""Calls that no hook hears of, because a deny rule for their file refuses them first."""

from simulator.common.systems import path_within
from simulator.tools.catalog import tool_named
from simulator.trace.entries import CallEnded, Fired
from simulator.trace.trace import Trace


def unasked_calls(trace: Trace) -> list[CallEnded]:
    """Of any tool, since a rule may also take a whole tool away."""
    asked_about = {event.call_id for event in trace.of(Fired) if event.event == "PreToolUse"}
    return [call for call in trace.of(CallEnded) if call.chain[-1].by == "rule" and call.call_id not in asked_about]


def barred_calls(trace: Trace) -> list[CallEnded]:
    return [call for call in unasked_calls(trace) if call.verdict == "denied" and tool_named(call.tool).takes_a_file]


def writes_barred_by_read_rules(trace: Trace) -> list[str]:
    """The paths, within the project. Such a rule leaves the file open to a redirection."""
    writes = (call for call in barred_calls(trace) if call.tool == "Write" and _is_by_a_read_rule(call))
    return [path_within(call.input["file_path"], trace.workspace) for call in writes]


def why_unasked(call: CallEnded) -> str:
    is_a_change = _is_by_a_read_rule(call) and tool_named(call.tool).access == "edit"
    return (
        "A deny rule for a file refuses before any hook is asked"
        + (", and a Read rule stops a Write or an Edit too" if is_a_change else "")
        + ". To try a hook, use a path that no rule covers."
    )


def _is_by_a_read_rule(call: CallEnded) -> bool:
    return (call.chain[-1].rule or "").startswith("Read(")
